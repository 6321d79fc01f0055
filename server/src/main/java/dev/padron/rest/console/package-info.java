/** Serves the console's files, which are under {@code resources/console}. Uses {@code rest}. */
@NullMarked
package dev.padron.rest.console;

import org.jspecify.annotations.NullMarked;
