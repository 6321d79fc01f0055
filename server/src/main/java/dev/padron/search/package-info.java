/** Users as queries see them. Uses {@code users}, {@code organizations} and {@code documents}. */
@NullMarked
package dev.padron.search;

import org.jspecify.annotations.NullMarked;
