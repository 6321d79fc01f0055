package dev.padron.storage.rocksdb;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** A thread that tries to resume writing after a disk failure, and flushes RocksDB's memtables at least once a day. */
final class MaintenanceThread implements AutoCloseable {
    /** On a quiet store the write-ahead log, and erased bytes in it, could otherwise stay for ever. */
    private static final Duration FLUSH_EVERY = Duration.ofDays(1);

    private static final Duration CHECK_EVERY = Duration.ofSeconds(1);

    /**
     * Reads wait while the store is reopened, so a failed try is followed by a pause this many times as long as the
     * try.
     */
    private static final int BACK_OFF_FACTOR = 10;

    private final CountDownLatch closing = new CountDownLatch(1);
    private final Thread thread;

    /** @param makeWritable tries to reopen a store that can't be written, and returns whether it now can */
    MaintenanceThread(BooleanSupplier makeWritable, BooleanSupplier isFlushDue, Runnable flush) {
        thread = Thread.ofPlatform().name("padron-disk").daemon().start(() -> work(makeWritable, isFlushDue, flush));
    }

    private void work(BooleanSupplier makeWritable, BooleanSupplier isFlushDue, Runnable flush) {
        long flushedNanos = System.nanoTime();
        long restNanos = 0;
        try {
            while (!closing.await(CHECK_EVERY.toNanos() + restNanos, TimeUnit.NANOSECONDS)) {
                long started = System.nanoTime();
                restNanos = makeWritable.getAsBoolean() ? 0 : (System.nanoTime() - started) * BACK_OFF_FACTOR;
                if (isFlushDue.getAsBoolean() || started - flushedNanos > FLUSH_EVERY.toNanos()) {
                    flush.run();
                    flushedNanos = started;
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void close() {
        closing.countDown();
        try {
            thread.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
