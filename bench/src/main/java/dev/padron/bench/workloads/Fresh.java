package dev.padron.bench.workloads;

import java.util.concurrent.atomic.AtomicLong;

/** Values that no earlier call has written, in this run or in another on the same data. */
final class Fresh {
    private static final AtomicLong LAST = new AtomicLong(System.currentTimeMillis() * 1_000);

    private Fresh() {}

    static long number() {
        return LAST.incrementAndGet();
    }

    static String userName() {
        return "new" + number();
    }
}
