/** Starts, seeds and stops each measured system. Uses workloads, reference, population and load. */
@NullMarked
package dev.padron.bench.contenders;

import org.jspecify.annotations.NullMarked;
