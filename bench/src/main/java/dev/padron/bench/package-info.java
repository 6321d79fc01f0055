/** The benchmark's command: chooses the rows, runs them in turn and writes the report. May use every package below. */
@NullMarked
package dev.padron.bench;

import org.jspecify.annotations.NullMarked;
