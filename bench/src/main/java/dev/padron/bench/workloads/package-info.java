/** What each row asks of a system, and the answers it expects. Uses the client, load and population. */
@NullMarked
package dev.padron.bench.workloads;

import org.jspecify.annotations.NullMarked;
