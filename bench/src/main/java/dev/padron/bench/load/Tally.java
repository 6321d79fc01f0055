package dev.padron.bench.load;

import java.time.Duration;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** Counts and times the answers that arrive between the end of the warm-up and the end of the run. */
public final class Tally {
    private static final int SIGNIFICANT_DIGITS = 3;

    private final Histogram latencyNanos = new Histogram(SIGNIFICANT_DIGITS);
    private final long startNanos;
    private final long endNanos;
    private boolean allowsRefusals;
    private long right;
    private long refused;
    private long wrong;
    private @Nullable String firstWrong;

    public Tally(Duration warmUp, Duration period) {
        startNanos = System.nanoTime() + warmUp.toNanos();
        endNanos = startNanos + period.toNanos();
    }

    /** For a server that is sent too much on purpose, and so is right to say 429. */
    public Tally allowingRefusals() {
        allowsRefusals = true;
        return this;
    }

    public boolean isOver() {
        return System.nanoTime() - endNanos >= 0;
    }

    public synchronized void right(int calls, long sinceNanos) {
        long now = System.nanoTime();
        if (isMeasured(now)) {
            right += calls;
            latencyNanos.recordValue(now - sinceNanos);
        }
    }

    synchronized void notAccepted(Call call, Answer answer) {
        if (!allowsRefusals || !answer.body().contains("\"code\":\"busy\"")) {
            wrong(call.describe(answer));
        } else if (isMeasured(System.nanoTime())) {
            refused += call.weight();
        }
    }

    public synchronized double refusedPerSecond() {
        return refused * 1e9 / (endNanos - startNanos);
    }

    /** Counted in the warm-up too: no moment is a good one for a wrong answer. */
    public synchronized void wrong(String description) {
        if (wrong++ == 0) {
            firstWrong = description;
        }
    }

    /** A call that was due and is still unanswered at the end. It took at least this long. */
    synchronized void unanswered(long sinceNanos) {
        latencyNanos.recordValue(Math.max(0, endNanos - sinceNanos));
    }

    public synchronized Measurement measurement() {
        return new Measurement(right * 1e9 / (endNanos - startNanos), millis(50), millis(99), wrong, firstWrong);
    }

    private boolean isMeasured(long nanos) {
        return nanos - startNanos >= 0 && nanos - endNanos < 0;
    }

    private double millis(double percentile) {
        return latencyNanos.getValueAtPercentile(percentile) / 1e6;
    }
}
