package dev.padron.storage.embedded;

import dev.padron.capacity.HeapBudget;
import dev.padron.storage.Engine.Write;
import dev.padron.storage.Entry;
import dev.padron.storage.Key;
import dev.padron.storage.Table;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * An on-heap cache of small records, and of the absence of records, within a memory budget. Each record is one array
 * that a write updates in place, so millions of them cost little memory, and logins create no long-lived garbage.
 *
 * <p>A record is cached only once it has been read, so an import doesn't fill the cache. A document is cached only if
 * there is free room, because it would evict many of the small records that logins read.
 *
 * <p>The {@link ActivityJournal} pins the records that the disk doesn't have under their keys.
 */
final class RecordCache implements HeapBudget.Cache {
    private static final int SEGMENT_BITS = 8;

    /** A longer record would evict many of the small ones that the cache is for. */
    private static final int MAX_RECORD_BYTES = 2_048;

    private final long maxBytes;
    private final CacheSegment[] segments = new CacheSegment[1 << SEGMENT_BITS];
    private long limit = -1;
    private long bytesAtLastLimit;

    RecordCache(long maxBytes) {
        this.maxBytes = maxBytes;
        Arrays.setAll(segments, _ -> new CacheSegment());
        limitTo(maxBytes);
    }

    @Override
    public synchronized long limitTo(long bytes) {
        if (Math.min(bytes, maxBytes) != limit) {
            limit = Math.min(bytes, maxBytes);
            for (CacheSegment segment : segments) {
                segment.lock.lock();
                try {
                    segment.limitTo(limit / segments.length);
                } finally {
                    segment.lock.unlock();
                }
            }
            bytesAtLastLimit = bytes();
        }
        return bytesAtLastLimit;
    }

    /** An estimate, since it takes no locks. */
    long bytes() {
        return Arrays.stream(segments).mapToLong(CacheSegment::bytes).sum();
    }

    static boolean holds(Key key) {
        return key.table() != Table.INDEXES;
    }

    @Nullable
    Entry get(Key key, Function<Key, @Nullable Entry> load) {
        CacheSegment segment = segmentOf(key);
        long writesBefore;
        segment.lock.lock();
        try {
            byte[] cell = segment.find(key);
            if (cell != null) {
                return CacheEntryLayout.read(cell, key);
            }
            writesBefore = segment.writes;
        } finally {
            segment.lock.unlock();
        }
        // No lock is held while the disk is read. If a write came meanwhile, the value may be stale, and isn't cached.
        Entry loaded = load.apply(key);
        segment.lock.lock();
        try {
            if (segment.writes == writesBefore && (loaded != null || !isDocument(key)) && segment.find(key) == null) {
                add(segment, key, Entry.versionOf(loaded), loaded == null ? null : loaded.value());
            }
        } finally {
            segment.lock.unlock();
        }
        return loaded;
    }

    /** Null if the record isn't cached, or doesn't exist. */
    @Nullable
    Entry peek(Key key) {
        return this.<@Nullable Entry>locked(key, segment -> {
            byte[] cell = segment.find(key);
            return cell == null ? null : CacheEntryLayout.read(cell, key);
        });
    }

    /** Null unless the record was journaled in this batch or before it. */
    @Nullable
    Entry peekJournaled(Key key, long lastBatch) {
        return this.<@Nullable Entry>locked(key, segment -> {
            byte[] cell = segment.find(key);
            boolean isJournaled = cell != null && CacheEntryLayout.isJournaledUpTo(cell, lastBatch);
            return cell != null && isJournaled ? CacheEntryLayout.read(cell, key) : null;
        });
    }

    /** To be called once the disk has the write under its key. It unpins the record. */
    void update(Key key, long version, byte @Nullable [] value) {
        change(key, segment -> {
            byte[] cell = segment.find(key);
            if (cell == null) {
                return;
            }
            CacheEntryLayout.setJournalBatch(cell, CacheEntryLayout.NOT_PINNED);
            if (value != null && cell.length >= CacheEntryLayout.lengthFor(key, value)) {
                CacheEntryLayout.write(cell, key, version, value);
                return;
            }
            segment.remove(key);
            // Most of what is deleted, such as an expired session, is never asked for again.
            if (value != null) {
                add(segment, key, version, value);
            }
        });
    }

    /** Keeps a record in the cache until its next update, and returns its cell. Null if it isn't cached. */
    byte @Nullable [] pin(Key key) {
        return this.<byte @Nullable []>locked(key, segment -> {
            byte[] cell = segment.find(key);
            if (cell != null && !CacheEntryLayout.isPinned(cell)) {
                CacheEntryLayout.setJournalBatch(cell, CacheEntryLayout.PINNED);
            }
            return cell;
        });
    }

    /** To be called once the journal has the write. The cell must be pinned, and have room. */
    void updateJournaled(Key key, byte[] cell, Write write, long batch) {
        change(key, _ -> {
            CacheEntryLayout.write(cell, key, write.version(), write.value());
            CacheEntryLayout.setJournalBatch(cell, batch);
        });
    }

    /** Caches a record from the journal, even if that passes the budget. Returns its cell. */
    byte[] addJournaled(Key key, Write write, long batch) {
        return locked(key, segment -> {
            byte[] cell = segment.find(key);
            if (cell == null || !CacheEntryLayout.canReplace(cell, write.value())) {
                if (cell != null) {
                    CacheEntryLayout.setJournalBatch(cell, CacheEntryLayout.NOT_PINNED);
                    segment.remove(key);
                }
                cell = new byte[CacheEntryLayout.lengthFor(key, write.value())];
                segment.add(key, cell);
            }
            CacheEntryLayout.setJournalBatch(cell, batch);
            return CacheEntryLayout.write(cell, key, write.version(), write.value());
        });
    }

    /** To be called once the disk has a journaled record under its key. */
    void unpin(Key key, byte[] cell) {
        change(key, _ -> CacheEntryLayout.setJournalBatch(cell, CacheEntryLayout.NOT_PINNED));
    }

    /** For a write that was lost. */
    void removeUnlessJournaled(Key key) {
        change(key, segment -> {
            byte[] cell = segment.find(key);
            if (cell != null && !CacheEntryLayout.isJournaled(cell)) {
                segment.remove(key);
            }
        });
    }

    private static void add(CacheSegment segment, Key key, long version, byte @Nullable [] value) {
        int length = CacheEntryLayout.lengthFor(key, value);
        if (length <= MAX_RECORD_BYTES && (!isDocument(key) || segment.hasRoomFor(length))) {
            segment.addIfPossible(key, CacheEntryLayout.write(new byte[length], key, version, value));
        }
    }

    private void change(Key key, Consumer<CacheSegment> change) {
        boolean _ = locked(key, segment -> {
            segment.writes++;
            change.accept(segment);
            return true;
        });
    }

    private <T extends @Nullable Object> T locked(Key key, Function<CacheSegment, T> work) {
        CacheSegment segment = segmentOf(key);
        segment.lock.lock();
        try {
            return work.apply(segment);
        } finally {
            segment.lock.unlock();
        }
    }

    private static boolean isDocument(Key key) {
        return key.table() == Table.DOCUMENTS;
    }

    private CacheSegment segmentOf(Key key) {
        return segments[key.hashCode() >>> (Integer.SIZE - SEGMENT_BITS)];
    }
}
