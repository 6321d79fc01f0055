/** The made-up users that every system is given, and who is picked next. Uses nothing else. */
@NullMarked
package dev.padron.bench.population;

import org.jspecify.annotations.NullMarked;
