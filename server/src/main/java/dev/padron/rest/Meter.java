package dev.padron.rest;

import static java.util.Objects.requireNonNull;

import dev.padron.problem.Code;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Counts and times one route's answers. It is on every call's path, so it allocates nothing once it is warm. */
public final class Meter {
    /** The upper bounds of the histogram's buckets, but for the last, which has none. */
    public static final List<Duration> BOUNDS = LongStream.of(
                    100, 250, 500, 1_000, 2_500, 5_000, 10_000, 25_000, 50_000, 100_000, 250_000, 1_000_000, 5_000_000)
            .mapToObj(micros -> Duration.of(micros, ChronoUnit.MICROS))
            .toList();

    private static final long[] BOUND_NANOS =
            BOUNDS.stream().mapToLong(Duration::toNanos).toArray();

    private final Counts statuses = new Counts(600);
    private final Map<Code, LongAdder> codes = new ConcurrentHashMap<>();
    private final Counts buckets = new Counts(BOUNDS.size() + 1);
    private final LongAdder nanos = new LongAdder();

    void count(Response response, long tookNanos) {
        statuses.increment(response.status());
        Code code = response.code();
        if (code != null) {
            codes.computeIfAbsent(code, _ -> new LongAdder()).increment();
        }
        int bucket = 0;
        while (bucket < BOUND_NANOS.length && tookNanos > BOUND_NANOS[bucket]) {
            bucket++;
        }
        buckets.increment(bucket);
        nanos.add(tookNanos);
    }

    /** The statuses that have been answered with, in order. */
    public IntStream statuses() {
        return IntStream.range(100, 600).filter(status -> answered(status) > 0);
    }

    public long answered(int status) {
        return statuses.get(status);
    }

    public long refused(Code code) {
        LongAdder count = codes.get(code);
        return count == null ? 0 : count.sum();
    }

    /** The calls that took longer than the bound before this one, and no longer than this one. */
    public long inBucket(int bucket) {
        return buckets.get(bucket);
    }

    public Duration totalTime() {
        return Duration.ofNanos(nanos.sum());
    }

    /** Most are never used, so each is made at its first use. */
    private static final class Counts {
        private final AtomicReferenceArray<@Nullable LongAdder> counts;

        Counts(int size) {
            counts = new AtomicReferenceArray<>(size);
        }

        void increment(int index) {
            if (counts.get(index) == null) {
                counts.compareAndSet(index, null, new LongAdder());
            }
            requireNonNull(counts.get(index)).increment();
        }

        long get(int index) {
            LongAdder count = counts.get(index);
            return count == null ? 0 : count.sum();
        }
    }
}
