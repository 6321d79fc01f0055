package dev.padron.storage.embedded;

import dev.padron.capacity.HeapBudget;
import dev.padron.capacity.NonBlocking;
import dev.padron.problem.ErrorCode;
import dev.padron.problem.Problem;
import dev.padron.storage.CommitVersions;
import dev.padron.storage.Consistency;
import dev.padron.storage.Engine;
import dev.padron.storage.Engine.Write;
import dev.padron.storage.EngineReader;
import dev.padron.storage.EngineReader.Fetched;
import dev.padron.storage.EngineStatus;
import dev.padron.storage.Entry;
import dev.padron.storage.Key;
import dev.padron.storage.KeyRange;
import dev.padron.storage.Table;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.rocksdb.Snapshot;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The embedded engine. This process is its only writer, so reads can be served from a cache, and all are strongly
 * consistent. A batch becomes visible when the disk shows it, and is copied to the cache just afterwards.
 */
public final class EmbeddedEngine implements Engine, EngineReader {
    private static final Logger LOG = LoggerFactory.getLogger(EmbeddedEngine.class);

    /** A read of this many keys doesn't fill the cache: they are seldom read again, and a multi-get is quicker. */
    private static final int BULK_KEYS = 32;

    /** About two million logins, which a start replays in about two seconds. */
    private static final long MAX_JOURNAL_BYTES = 384L << 20;

    private final Disk disk;
    private final RecordCache cache;
    private final ActivityJournal journal;
    private final OpenSnapshots snapshots = new OpenSnapshots();

    /** Held while a batch is written. It is fair, so that commits get their turns during a checkpoint. */
    private final Lock writeLock = new ReentrantLock(true);

    private final AtomicInteger checkpointsRunning = new AtomicInteger();

    private volatile State state;

    /**
     * @param cached how far the cache has followed the disk
     * @param writing the next batch, which the disk may or may not show. After a failed write it stays here, until the
     *     disk is writable again
     */
    record State(Disk.Position cached, @Nullable DiskBatch writing) {
        boolean isWritingAnyOf(List<Key> keys) {
            if (writing != null) {
                for (Key key : keys) {
                    if (writing.writes().containsKey(key)) {
                        return true;
                    }
                }
            }
            return false;
        }
    }

    /** Takes ownership of the disk. Sizes the cache and the journal from the heap, so that one setting bounds memory. */
    public EmbeddedEngine(Disk disk) {
        this(disk, HeapBudget.HEAP_BYTES * 2 / 5, Math.min(HeapBudget.HEAP_BYTES / 16, MAX_JOURNAL_BYTES));
        HeapBudget.add(cache, HeapBudget.Priority.LOW);
    }

    public EmbeddedEngine(Disk disk, long cacheBytes, long journalBytes) {
        this.disk = disk;
        cache = new RecordCache(cacheBytes);
        journal = new ActivityJournal(cache, snapshots, journalBytes);
        try {
            state = new State(disk.position(), null);
            disk.readJournal(state.cached().journalStart(), journal::replay);
        } catch (RuntimeException failure) {
            disk.close();
            throw failure;
        }
    }

    @Override
    public String name() {
        return "rocksdb";
    }

    @Override
    public EngineStatus status() {
        return EngineStatus.embedded(disk.isWritable() ? EngineStatus.Mode.NORMAL : EngineStatus.Mode.DEGRADED);
    }

    @Override
    public void requireWritable() {
        if (!disk.isWritable()) {
            throw new Problem(ErrorCode.UNAVAILABLE, "the store's disk is full or failing; only reads work");
        }
    }

    @Override
    public EngineReader latest(Consistency consistency) {
        return this;
    }

    @Override
    public Fetched<@Nullable Entry> get(List<Key> keys) {
        State before = state;
        Fetched<@Nullable Entry> cached = before.isWritingAnyOf(keys) ? null : getThroughCache(keys, before);
        return cached != null ? cached : inSnapshot(snapshot -> snapshot.get(keys));
    }

    /** Reads the keys one by one. Returns null if that might not give one consistent state. */
    @SuppressWarnings("ReferenceEquality")
    private @Nullable Fetched<@Nullable Entry> getThroughCache(List<Key> keys, State before) {
        long head = before.cached().head();
        if (keys.size() == 1) {
            Entry entry = getThroughCache(keys.getFirst());
            // A batch of compare-and-sets changes the state but not the head. Their records are always validated again.
            State after = state;
            boolean atHead = after == before || (after.cached().head() == head && !after.isWritingAnyOf(keys));
            return new Fetched<@Nullable Entry>(
                    atHead ? head : CommitVersions.UNKNOWN, Collections.<@Nullable Entry>singletonList(entry));
        }
        if (keys.size() >= BULK_KEYS || !keys.stream().allMatch(RecordCache::holds)) {
            return null;
        }
        List<@Nullable Entry> entries = new ArrayList<>(keys.size());
        keys.forEach(key -> entries.add(getThroughCache(key)));
        return state == before ? new Fetched<@Nullable Entry>(head, entries) : null;
    }

    private @Nullable Entry getThroughCache(Key key) {
        return RecordCache.holds(key) ? cache.get(key, disk::get) : disk.get(key);
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    public Fetched<Entry> scan(KeyRange range, int limit) {
        if (range.from().table() == Table.ACTIVITY) {
            return inSnapshot(snapshot -> snapshot.scan(range, limit));
        }
        State before = state;
        List<Entry> entries = disk.scan(range, limit);
        boolean atHead = before.writing() == null && state == before;
        return new Fetched<>(atHead ? before.cached().head() : CommitVersions.UNKNOWN, entries);
    }

    /** After a failed write the disk is reopened, which makes reads wait and ends snapshots. So this tries twice. */
    private <T> T inSnapshot(Function<Snapshot, T> read) {
        if (!disk.isWritable()) {
            NonBlocking.aboutToBlock();
        }
        try (Snapshot snapshot = snapshot(Consistency.STRONG)) {
            return read.apply(snapshot);
        } catch (Problem perhapsReopened) {
            try (Snapshot snapshot = snapshot(Consistency.STRONG)) {
                return read.apply(snapshot);
            }
        }
    }

    @Override
    public Snapshot snapshot(Consistency consistency) {
        return snapshots.open(() -> new EmbeddedSnapshot(disk.snapshot(), () -> state, cache, snapshots));
    }

    @Override
    public Commit begin() {
        // Writes nothing, but learns the outcome of a failed write, which the head depends on.
        write(_ -> null);
        return new LocalCommit();
    }

    /** Needs no lock: the folder has one process, and the process has one committer. */
    private final class LocalCommit implements Commit {
        @Override
        public long head() {
            return state.cached().head();
        }

        @Override
        public long[] versions(List<Key> keys) {
            return get(keys).stream().mapToLong(Entry::versionOf).toArray();
        }

        @Override
        public List<@Nullable Entry> get(List<Key> keys) {
            return EmbeddedEngine.this.get(keys).entries();
        }

        @Override
        public List<Entry> scan(KeyRange range, int limit) {
            return EmbeddedEngine.this.scan(range, limit).entries();
        }

        @Override
        public void apply(long head, Map<Key, Write> writes) {
            write(position -> journal.batchOf(position, head, writes, mayJournal()));
        }

        @Override
        public void close() {}
    }

    /** Snapshots copy the journaled records that are overwritten, and together mustn't copy much more than one journal. */
    private boolean mayJournal() {
        return checkpointsRunning.get() == 0 && !snapshots.holdManyOldRecords();
    }

    /** Writes the batch that follows a position, unless that is null. Returns whether there was one. */
    private boolean write(Function<Disk.Position, @Nullable DiskBatch> next) {
        writeLock.lock();
        try {
            requireWritable();
            settleFailedWrite();
            DiskBatch batch = next.apply(state.cached());
            if (batch != null) {
                state = new State(state.cached(), batch);
                disk.write(batch.after(), batch.records(), batch.journalEntry());
                copyToCache(batch);
            }
            return batch != null;
        } finally {
            writeLock.unlock();
        }
    }

    /** Finds out what became of a batch whose write failed, since reopening the disk may have recovered it. */
    private void settleFailedWrite() {
        DiskBatch failed = state.writing();
        if (failed != null && disk.position().equals(failed.after())) {
            copyToCache(failed);
        } else if (failed != null) {
            failed.writes().keySet().forEach(cache::removeUnlessJournaled);
            state = new State(state.cached(), null);
        }
    }

    private void copyToCache(DiskBatch batch) {
        batch.writes().forEach((key, write) -> {
            if (RecordCache.holds(key) && key.table() != Table.ACTIVITY) {
                cache.update(key, write.version(), write.value());
            }
        });
        snapshots.whileNoneOpens(() -> {
            journal.copyToCache(batch);
            state = new State(batch.after(), null);
        });
    }

    /** Empties the journal, so that every record is stored under its key. Commits go on between the steps. */
    public void checkpoint() {
        checkpointsRunning.incrementAndGet();
        try {
            boolean hadEntries;
            do {
                hadEntries = write(journal::checkpointStep);
            } while (hadEntries);
        } finally {
            checkpointsRunning.decrementAndGet();
        }
    }

    @Override
    public void purgeDeletedData() {
        checkpoint();
        disk.purgeDeletedData();
    }

    /** The manual promises a week. This leaves a day for the compaction to finish. */
    @Override
    public Duration purgeInterval() {
        return Duration.ofDays(6);
    }

    @Override
    public void close() {
        try (disk) {
            if (disk.isWritable()) {
                // The next start then has nothing to replay.
                checkpoint();
            }
        } catch (Problem failure) {
            LOG.warn("The journal will be replayed at the next start: {}", failure.detail());
        }
    }
}
