package dev.padron.storage.embedded;

import dev.padron.storage.Engine;
import dev.padron.storage.Engine.Write;
import dev.padron.storage.EngineReader.Fetched;
import dev.padron.storage.Entry;
import dev.padron.storage.Key;
import dev.padron.storage.KeyRange;
import dev.padron.storage.RecordPage;
import dev.padron.storage.Table;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A snapshot of the disk, with the records that were in the journal at that moment laid over it. */
final class EmbeddedSnapshot implements Engine.Snapshot {
    private static final long FULL_PAGE_BYTES = 1 << 20;

    private final Disk.Snapshot disk;
    private final Supplier<EmbeddedEngine.State> currentState;
    private final RecordCache cache;
    private final OpenSnapshots snapshots;
    private final long head;

    /** The last batch that the cache had when the snapshot was taken. */
    private final long cachedBatch;

    /** The writes of the batch that the disk had then, and the cache hadn't. */
    private final Map<Key, Write> uncachedWrites;

    /** Journaled records that have since been overwritten in the cache, or unpinned. */
    private final Map<Key, Entry> oldRecords = new ConcurrentHashMap<>();

    /** No batch may be copied to the cache between taking the disk's snapshot and this call. */
    EmbeddedSnapshot(
            Disk.Snapshot disk,
            Supplier<EmbeddedEngine.State> currentState,
            RecordCache cache,
            OpenSnapshots snapshots) {
        this.disk = disk;
        this.currentState = currentState;
        this.cache = cache;
        this.snapshots = snapshots;
        EmbeddedEngine.State state = currentState.get();
        DiskBatch writing = state.writing();
        cachedBatch = state.cached().batch();
        if (writing != null && disk.position().equals(writing.after())) {
            head = writing.after().head();
            uncachedWrites = writing.writes();
        } else {
            head = state.cached().head();
            uncachedWrites = Map.of();
        }
    }

    @Override
    public Fetched<@Nullable Entry> get(List<Key> keys) {
        List<@Nullable Entry> entries = new ArrayList<>(keys.size());
        List<Key> uncached = new ArrayList<>();
        cache.forEachPrefetched(keys, key -> key, key -> {
            entries.add(key.table() == Table.ACTIVITY ? journaled(key) : cachedAndUnchanged(key));
            if (entries.getLast() == null) {
                uncached.add(key);
            }
        });
        if (!uncached.isEmpty()) {
            Iterator<@Nullable Entry> fromDisk = disk.get(uncached).iterator();
            entries.replaceAll(cached -> cached == null ? fromDisk.next() : cached);
        }
        return new Fetched<@Nullable Entry>(head, entries);
    }

    @Override
    public Fetched<Entry> scan(KeyRange range, int limit) {
        return new Fetched<>(head, page(range, limit, Long.MAX_VALUE).entries());
    }

    @Override
    public RecordPage page(KeyRange range, int limit) {
        return page(range, limit, FULL_PAGE_BYTES);
    }

    private RecordPage page(KeyRange range, int limit, long fullBytes) {
        RecordPage page = disk.page(range, limit, fullBytes);
        if (range.from().table() != Table.ACTIVITY) {
            return page;
        }
        List<Entry> entries = new ArrayList<>(page.entries().size());
        for (Entry stored : page.entries()) {
            Entry newer = journaled(stored.key());
            entries.add(newer == null ? stored : newer);
        }
        return new RecordPage(entries, page.last());
    }

    /** Null if the disk's snapshot has the activity record, or knows that there is none. */
    private @Nullable Entry journaled(Key key) {
        Write uncached = uncachedWrites.get(key);
        if (uncached != null) {
            return uncached.toEntry(key);
        }
        // The cache comes first, because a writer keeps the old record before it changes the cache.
        Entry cached = cache.peekJournaled(key, cachedBatch);
        return cached == null ? oldRecords.get(key) : cached;
    }

    /** The cached record, if the cache has had every commit in the snapshot and no later one has changed the record. */
    private @Nullable Entry cachedAndUnchanged(Key key) {
        Entry cached = RecordCache.holds(key) && currentState.get().cached().head() >= head ? cache.peek(key) : null;
        return cached != null && cached.version() <= head ? cached : null;
    }

    /** Whether this snapshot would read the record from this cell. */
    boolean reads(byte[] cell) {
        return CacheCellLayout.isJournaledUpTo(cell, cachedBatch);
    }

    void keep(Entry oldRecord) {
        oldRecords.put(oldRecord.key(), oldRecord);
    }

    int oldRecordCount() {
        return oldRecords.size();
    }

    @Override
    public void close() {
        snapshots.closed(this);
        disk.close();
    }
}
