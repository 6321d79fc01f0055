package dev.padron.documents.query;

import dev.padron.problem.Problem;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * How much one call may read. A page that can go on by cursor stops at a tenth of it. Once a read turns out to be
 * long it waits for one of a few turns, which bounds the heap that such reads hold, and it gives way to other calls.
 */
final class Budget implements AutoCloseable {
    static final int MAX_DOCUMENTS = 200_000;
    static final Duration MAX_TIME = Duration.ofSeconds(5);

    /** Passing over an index entry costs far less than reading a document. */
    private static final int ENTRIES_PER_DOCUMENT = 25;

    private static final int SHORT_READ_RECORDS = 2_500;
    private static final long SHORT_READ_BYTES = 4L << 20;
    private static final Duration MAX_WAIT = Duration.ofSeconds(5);
    private static final long SLICE_NANOS = Duration.ofMillis(2).toNanos();

    private static final int CORES = Runtime.getRuntime().availableProcessors();
    private static final int MAX_TURNS = Math.max(4, CORES);

    /** The process's, as the heap and the cores are. */
    private static final Semaphore TURNS = new Semaphore(MAX_TURNS, true);

    private final int maxDocuments;
    private long startNanos = System.nanoTime();
    private long sliceStartNanos = startNanos;
    private long entries;
    private long documents;
    private long bytes;
    private boolean hasTurn;

    Budget(int maxDocuments) {
        this.maxDocuments = maxDocuments;
    }

    void spendEntry() {
        entries++;
        pace();
    }

    void spendDocuments(int count, long size) {
        documents += count;
        bytes += size;
        pace();
    }

    /** For a second plan. */
    void renew() {
        startNanos = System.nanoTime();
        entries = 0;
        documents = 0;
    }

    long entriesRead() {
        return entries;
    }

    long documentsRead() {
        return documents;
    }

    boolean isSpent() {
        return isSpent(1);
    }

    boolean isSpentForOnePage() {
        return isSpent(10);
    }

    /** For the middle of a batch, where only very costly filters over very large documents run this far over. */
    void requireTime() {
        if (System.nanoTime() - startNanos > 2 * MAX_TIME.toNanos()) {
            throw Problem.tooLarge("the filter takes too long on documents of this size; use fewer conditions");
        }
    }

    private boolean isSpent(int parts) {
        return documents + entries / ENTRIES_PER_DOCUMENT > maxDocuments / parts
                || System.nanoTime() - startNanos > MAX_TIME.toNanos() / parts;
    }

    /** A virtual thread that reads the embedded engine never blocks, and would keep its core from every login. */
    private void pace() {
        if (!hasTurn && (documents + entries > SHORT_READ_RECORDS || bytes > SHORT_READ_BYTES)) {
            takeTurn();
        }
        if (hasTurn && System.nanoTime() - sliceStartNanos > SLICE_NANOS) {
            rest();
            sliceStartNanos = System.nanoTime();
        }
    }

    /**
     * For so long that all long reads together take half of the cores. A yield isn't enough: the scheduler hands the
     * core to the next long read, not to a new call.
     */
    private void rest() {
        int running = MAX_TURNS - TURNS.availablePermits();
        long restNanos = SLICE_NANOS * 2 * running / CORES - SLICE_NANOS;
        if (restNanos > 0) {
            LockSupport.parkNanos(restNanos);
            startNanos += restNanos;
        }
    }

    private void takeTurn() {
        long askedNanos = System.nanoTime();
        try {
            hasTurn = TURNS.tryAcquire(MAX_WAIT.toNanos(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        if (!hasTurn) {
            throw Problem.busy("too many long queries are running; an index would make this one short");
        }
        startNanos += System.nanoTime() - askedNanos;
    }

    @Override
    public void close() {
        if (hasTurn) {
            TURNS.release();
        }
    }
}
