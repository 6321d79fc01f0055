/** The commands, and the wiring of a node by plain constructors. May use every layer. */
@NullMarked
package dev.padron.cli;

import org.jspecify.annotations.NullMarked;
