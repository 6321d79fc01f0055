package dev.padron.storage.transaction;

import dev.padron.capacity.NonBlocking;
import dev.padron.problem.ErrorCode;
import dev.padron.problem.Problem;
import dev.padron.storage.ChangeLog;
import dev.padron.storage.CommitVersions;
import dev.padron.storage.Engine;
import dev.padron.storage.Engine.Write;
import dev.padron.storage.EngineReader;
import dev.padron.storage.EngineReader.Fetched;
import dev.padron.storage.Entry;
import dev.padron.storage.Key;
import dev.padron.storage.KeyRange;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Commits to an engine that only this process writes to, with flush pipelining and early lock release. A transaction is
 * validated on its own thread against the store and the pending writes, and its writes join the pending ones at once.
 * So the next transaction on the same key doesn't wait for an fsync. Only responses wait, at a
 * {@link DurabilityBarrier}.
 *
 * <p>Only write transactions see pending writes. Other reads and snapshots go to the engine, and see what is durable.
 */
final class PipelinedCommitter implements Committer {
    /** Older than every commit, so an attempt that begins with it has all its reads checked against the store. */
    private static final long BEFORE_ALL = -1;

    private final Engine engine;
    private final ExecutorService flusher;
    private final Consumer<CommitBatch> onDurable;
    private final CommitCounts counts;
    private final RecentWrites recent = new RecentWrites();

    /** Oldest first: the batch that is being flushed, if any, and the one that takes new commits. Guarded by this. */
    private final Deque<PendingBatch> pending = new ArrayDeque<>();

    private @Nullable PendingBatch open;

    /** It doesn't go back after a failed flush, so no version that was ever visible is used again. */
    private long head = CommitVersions.UNKNOWN;

    private boolean closed;

    /** Counts the accepted commits, those with no version included. */
    private volatile long sequence;

    private volatile long durableSequence;

    /** The last sequence number that a failed flush dropped. The failed batch may still turn up in the store. */
    private volatile long failedSequence = BEFORE_ALL;

    /** @param flusher runs one task at a time, in order */
    PipelinedCommitter(Engine engine, ExecutorService flusher, CommitCounts counts, Consumer<CommitBatch> onDurable) {
        this.engine = engine;
        this.flusher = flusher;
        this.counts = counts;
        this.onDurable = onDurable;
    }

    @Override
    public Attempt begin(EngineReader stored, DurabilityBarrier barrier) {
        boolean recovering = durableSequence <= failedSequence;
        return new PipelinedAttempt(stored, barrier, recovering ? BEFORE_ALL : sequence);
    }

    /** Reads the store with the pending writes laid over it. */
    private final class PipelinedAttempt implements Attempt, EngineReader {
        private final EngineReader stored;
        private final DurabilityBarrier barrier;
        private final long beganAfter;

        PipelinedAttempt(EngineReader stored, DurabilityBarrier barrier, long beganAfter) {
            this.stored = stored;
            this.barrier = barrier;
            this.beganAfter = beganAfter;
        }

        @Override
        public EngineReader source() {
            return this;
        }

        @Override
        public Fetched<@Nullable Entry> get(List<Key> keys) {
            Map<Key, Write> overlay = pendingWrites(keys);
            if (overlay.isEmpty()) {
                return stored.get(keys);
            }
            List<@Nullable Entry> entries = new ArrayList<>(
                    overlay.size() == keys.size()
                            ? Collections.<@Nullable Entry>nCopies(keys.size(), null)
                            : stored.get(keys).entries());
            for (int index = 0; index < keys.size(); index++) {
                Write write = overlay.get(keys.get(index));
                if (write != null) {
                    entries.set(index, write.toEntry(keys.get(index)));
                }
            }
            return new Fetched<@Nullable Entry>(CommitVersions.UNKNOWN, entries);
        }

        @Override
        public Fetched<Entry> scan(KeyRange range, int limit) {
            PendingWriteOverlay overlay = pendingWrites(range);
            List<Entry> entries = stored.scan(range, overlay.sourceLimit(limit)).entries();
            return new Fetched<>(CommitVersions.UNKNOWN, overlay.merge(entries, limit));
        }

        private Map<Key, Write> pendingWrites(List<Key> keys) {
            long durable = durableSequence;
            for (Key key : keys) {
                if (recent.mayBeWrittenAfter(durable, key)) {
                    return lookUp(keys);
                }
            }
            return Map.of();
        }

        private Map<Key, Write> lookUp(List<Key> keys) {
            Map<Key, Write> found = new HashMap<>();
            synchronized (PipelinedCommitter.this) {
                for (PendingBatch batch : pending) {
                    for (Key key : keys) {
                        Write write = batch.commits().writes().get(key);
                        if (write != null) {
                            found.put(key, write);
                            barrier.read(batch);
                        }
                    }
                }
            }
            return found;
        }

        private PendingWriteOverlay pendingWrites(KeyRange range) {
            PendingWriteOverlay overlay = new PendingWriteOverlay(range);
            if (recent.mayBeWrittenAfter(durableSequence, range)) {
                synchronized (PipelinedCommitter.this) {
                    for (PendingBatch batch : pending) {
                        batch.commits().writes().forEach((key, write) -> {
                            if (range.contains(key)) {
                                overlay.put(key, write.toEntry(key));
                                barrier.read(batch);
                            }
                        });
                    }
                }
            }
            return overlay;
        }

        @Override
        public boolean confirmReads(Transaction transaction) {
            synchronized (PipelinedCommitter.this) {
                return firstChange(transaction.reads()) == null;
            }
        }

        @Override
        public CommitResult commit(TransactionRun<?> execution) {
            while (true) {
                PendingBatch full;
                synchronized (PipelinedCommitter.this) {
                    full = open;
                    if (full == null || !full.isFull()) {
                        return validateAndAccept(execution.transaction());
                    }
                }
                // The disk is behind, and waiting bounds the memory that pending writes take.
                NonBlocking.aboutToBlock();
                full.flushed().exceptionally(_ -> null).join();
            }
        }

        private CommitResult validateAndAccept(Transaction transaction) {
            if (closed) {
                throw new Problem(ErrorCode.UNAVAILABLE, "the server is shutting down");
            }
            engine.requireWritable();
            Key changed = firstChange(transaction.reads());
            return changed == null
                    ? new CommitResult.Committed(accept(transaction, barrier))
                    : new CommitResult.Conflicted(changed);
        }

        /** Under the lock. Reads again only what a commit may have written since this attempt began. */
        private @Nullable Key firstChange(ReadSet reads) {
            long since = beganAfter <= failedSequence ? BEFORE_ALL : beganAfter;
            return since == sequence
                    ? null
                    : reads.firstChange(
                            this,
                            key -> recent.mayBeWrittenAfter(since, key),
                            range -> recent.mayBeWrittenAfter(since, range));
        }
    }

    private long accept(Transaction transaction, DurabilityBarrier barrier) {
        PendingBatch batch = open == null ? openBatch() : open;
        long next = sequence + 1;
        long version = batch.add(transaction);
        for (Key key : transaction.writes().keySet()) {
            recent.record(key, next);
        }
        if (transaction.logEntry() != null) {
            recent.record(ChangeLog.key(version), next);
        }
        head = batch.commits().head();
        barrier.wrote(batch);
        if (batch.isFull()) {
            batch.requestFlush();
        }
        sequence = next;
        return version;
    }

    private PendingBatch openBatch() {
        if (head == CommitVersions.UNKNOWN) {
            try (Engine.Commit commit = engine.begin()) {
                head = commit.head();
            }
        }
        PendingBatch batch = new PendingBatch(head, sequence + 1, this::scheduleFlush);
        open = batch;
        pending.addLast(batch);
        return batch;
    }

    private synchronized void scheduleFlush() {
        if (!closed) {
            flusher.execute(this::flush);
        }
    }

    private void flush() {
        PendingBatch batch;
        synchronized (this) {
            batch = open;
            open = null;
        }
        if (batch == null) {
            return;
        }
        long started = System.nanoTime();
        try (Engine.Commit commit = engine.begin()) {
            commit.apply(batch.commits().head(), batch.commits().writes());
        } catch (RuntimeException | Error failure) {
            dropPending(failure);
            return;
        } finally {
            counts.countBatch(System.nanoTime() - started);
        }
        synchronized (this) {
            pending.removeFirst();
            durableSequence = batch.lastSequence();
        }
        batch.flushed().complete(null);
        onDurable.accept(batch.commits());
    }

    /** Later batches may have read the failed one, so they fail with it. */
    private synchronized void dropPending(Throwable failure) {
        failedSequence = sequence;
        open = null;
        while (!pending.isEmpty()) {
            pending.removeFirst().flushed().completeExceptionally(failure);
        }
    }

    @Override
    public void close() {
        synchronized (this) {
            scheduleFlush();
            closed = true;
        }
        flusher.close();
    }
}
