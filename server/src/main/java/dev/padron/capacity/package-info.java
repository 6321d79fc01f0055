/** How calls share the process's heap and cores. Every layer may use this package; it uses only {@code problem}. */
@NullMarked
package dev.padron.capacity;

import org.jspecify.annotations.NullMarked;
