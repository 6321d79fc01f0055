/** Sends requests, checks the answers and times them. Knows nothing of what is being measured. */
@NullMarked
package dev.padron.bench.load;

import org.jspecify.annotations.NullMarked;
