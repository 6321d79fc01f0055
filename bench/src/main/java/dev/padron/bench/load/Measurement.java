package dev.padron.bench.load;

import org.jspecify.annotations.Nullable;

/**
 * What one run came to. The rate counts right answers only; a latency is that of a whole request, batch or not.
 *
 * @param firstWrong a description of the first wrong answer
 */
public record Measurement(
        double callsPerSecond,
        double p50Millis,
        double p99Millis,
        long wrong,
        @Nullable String firstWrong) {}
