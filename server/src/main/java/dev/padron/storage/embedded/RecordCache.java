package dev.padron.storage.embedded;

import dev.padron.capacity.HeapBudget;
import dev.padron.storage.Engine.Write;
import dev.padron.storage.Entry;
import dev.padron.storage.Key;
import dev.padron.storage.Table;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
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
    /** Few enough that the segments' own fields stay in the processor's cache. */
    private static final int SEGMENT_BITS = 5;

    /** A longer record would evict many of the small ones that the cache is for. */
    private static final int MAX_RECORD_BYTES = 2_048;

    /** A document of this length usually fits once it is compressed. */
    private static final int MAX_DOCUMENT_BYTES = 2 * MAX_RECORD_BYTES;

    private static final long MAX_UNCOMPRESSED_BYTES = 64L << 20;

    private static final int PREFETCH_GROUP = 32;

    private final long maxBytes;
    private final CacheSegment[] segments = new CacheSegment[1 << SEGMENT_BITS];
    private final DocumentCompressor compressor;
    private long limit = -1;
    private long bytesAtLastLimit;

    /** Keeps the compiler from removing the reads that prefetch. */
    @SuppressWarnings("unused")
    private int prefetched;

    RecordCache(long maxBytes) {
        this(maxBytes, Thread.ofPlatform().name("padron-dictionary").daemon()::start);
    }

    /** @param training runs the one slow task, which is to train the compressor */
    RecordCache(long maxBytes, Executor training) {
        this.maxBytes = maxBytes;
        compressor = new DocumentCompressor(Math.min(maxBytes / 4, MAX_UNCOMPRESSED_BYTES), training);
        Arrays.setAll(segments, _ -> new CacheSegment());
        limitTo(maxBytes);
    }

    @Override
    public synchronized long limitTo(long bytes) {
        if (Math.min(bytes, maxBytes) != limit) {
            limit = Math.min(bytes, maxBytes);
            for (CacheSegment segment : segments) {
                long stamp = segment.lock.writeLock();
                try {
                    segment.limitTo(limit / segments.length);
                } finally {
                    segment.lock.unlockWrite(stamp);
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
        long stamp;
        long writesBefore;
        byte[] cell;
        Entry cached;
        do {
            stamp = awaitNoWriter(segment);
            writesBefore = segment.writes;
            cell = segment.find(key);
            cached = cell == null ? null : CacheCellLayout.read(cell, key);
        } while (!segment.lock.validate(stamp));
        return cell != null ? decompressed(cached) : loadAndAdd(key, load, writesBefore);
    }

    /** No lock is held while the disk is read. If a write came meanwhile, the value may be stale, and isn't cached. */
    private @Nullable Entry loadAndAdd(Key key, Function<Key, @Nullable Entry> load, long writesBefore) {
        Entry loaded = load.apply(key);
        if (isDocument(key) && (loaded == null || !isWorthCaching(loaded))) {
            return loaded;
        }
        byte[] value = loaded == null ? null : isDocument(key) ? compressor.compress(loaded) : loaded.value();
        return this.<@Nullable Entry>locked(key, segment -> {
            if (segment.writes == writesBefore && segment.find(key) == null) {
                add(segment, key, Entry.versionOf(loaded), value);
            }
            return loaded;
        });
    }

    private boolean isWorthCaching(Entry document) {
        byte[] value = document.value();
        return value.length <= MAX_DOCUMENT_BYTES
                && segmentOf(document.key()).hasRoomFor(value.length)
                && !DocumentCompressor.isCompressed(value);
    }

    private @Nullable Entry decompressed(@Nullable Entry cached) {
        return cached != null && isCompressedDocument(cached.key(), cached.value())
                ? new Entry(cached.key(), cached.version(), compressor.decompress(cached.value()))
                : cached;
    }

    private static boolean isCompressedDocument(Key key, byte[] value) {
        return isDocument(key) && DocumentCompressor.isCompressed(value);
    }

    /** Null if the record isn't cached, or doesn't exist. */
    @Nullable
    Entry peek(Key key) {
        return peek(key, _ -> true);
    }

    /** Null unless the record was journaled in this batch or before it. */
    @Nullable
    Entry peekJournaled(Key key, long lastBatch) {
        return peek(key, cell -> CacheCellLayout.isJournaledUpTo(cell, lastBatch));
    }

    private @Nullable Entry peek(Key key, Predicate<byte[]> isWanted) {
        CacheSegment segment = segmentOf(key);
        while (true) {
            long stamp = awaitNoWriter(segment);
            byte[] cell = segment.find(key);
            Entry cached = cell != null && isWanted.test(cell) ? CacheCellLayout.read(cell, key) : null;
            if (segment.lock.validate(stamp)) {
                return decompressed(cached);
            }
        }
    }

    /** Returns a stamp for an optimistic read. */
    private static long awaitNoWriter(CacheSegment segment) {
        long stamp = segment.lock.tryOptimisticRead();
        return stamp != 0 ? stamp : segment.lock.tryConvertToOptimisticRead(segment.lock.readLock());
    }

    /**
     * Runs an action on each item, after bringing its key's cell into the processor's cache. A lookup is mostly a wait for
     * memory, and this way the waits of a group of keys overlap.
     */
    <T> void forEachPrefetched(List<T> items, Function<T, Key> keyOf, Consumer<T> action) {
        byte[] @Nullable [] cells = new byte[Math.min(items.size(), PREFETCH_GROUP)][];
        for (int start = 0; start < items.size(); start += PREFETCH_GROUP) {
            List<T> group = items.subList(start, Math.min(items.size(), start + PREFETCH_GROUP));
            for (int index = 0; index < group.size(); index++) {
                Key key = keyOf.apply(group.get(index));
                cells[index] = segmentOf(key).cellInHomeSlot(key);
            }
            int sum = 0;
            for (byte[] cell : cells) {
                sum += cell == null ? 0 : cell[cell.length / 3] + cell[cell.length * 2 / 3] + cell[cell.length - 1];
            }
            prefetched = sum;
            group.forEach(action);
        }
    }

    /** To be called once the disk has the write under its key. It unpins the record, and doesn't compress it. */
    void update(Key key, long version, byte @Nullable [] value) {
        change(key, segment -> {
            byte[] cell = segment.find(key);
            if (cell == null) {
                return;
            }
            segment.setJournalBatch(cell, CacheCellLayout.NOT_PINNED);
            // Most of what is deleted, such as an expired session, is never asked for again.
            if (value == null || isCompressedDocument(key, value)) {
                segment.remove(key, cell);
            } else if (cell.length >= CacheCellLayout.lengthFor(key, value)) {
                CacheCellLayout.write(cell, key, version, value);
            } else {
                segment.remove(key, cell);
                add(segment, key, version, value);
            }
        });
    }

    /** Keeps a record in the cache until its next update, and returns its cell. Null if it isn't cached. */
    byte @Nullable [] pin(Key key) {
        return this.<byte @Nullable []>locked(key, segment -> {
            byte[] cell = segment.find(key);
            if (cell != null && !CacheCellLayout.isPinned(cell)) {
                segment.setJournalBatch(cell, CacheCellLayout.PINNED);
            }
            return cell;
        });
    }

    /** To be called once the journal has the write. The cell must be pinned, and have room. */
    void updateJournaled(Key key, byte[] cell, Write write, long batch) {
        change(key, segment -> {
            CacheCellLayout.write(cell, key, write.version(), write.value());
            segment.setJournalBatch(cell, batch);
        });
    }

    /** Caches a record from the journal, even if that passes the budget. Returns its cell. */
    byte[] addJournaled(Key key, Write write, long batch) {
        return locked(key, segment -> {
            byte[] cell = segment.find(key);
            if (cell == null || !CacheCellLayout.canReplace(cell, write.value())) {
                if (cell != null) {
                    segment.remove(key, cell);
                }
                cell = new byte[CacheCellLayout.lengthFor(key, write.value())];
                segment.add(key, cell);
            }
            segment.setJournalBatch(cell, batch);
            return CacheCellLayout.write(cell, key, write.version(), write.value());
        });
    }

    /** To be called once the disk has a journaled record under its key. */
    void unpin(Key key, byte[] cell) {
        change(key, segment -> segment.setJournalBatch(cell, CacheCellLayout.NOT_PINNED));
    }

    /** For a write that was lost. */
    void removeUnlessJournaled(Key key) {
        change(key, segment -> {
            byte[] cell = segment.find(key);
            if (cell != null && !CacheCellLayout.isJournaled(cell)) {
                segment.remove(key, cell);
            }
        });
    }

    private static void add(CacheSegment segment, Key key, long version, byte @Nullable [] value) {
        int length = CacheCellLayout.lengthFor(key, value);
        if (length <= MAX_RECORD_BYTES && (!isDocument(key) || segment.hasRoomFor(length))) {
            segment.addIfPossible(key, CacheCellLayout.write(new byte[length], key, version, value));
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
        long stamp = segment.lock.writeLock();
        try {
            return work.apply(segment);
        } finally {
            segment.lock.unlockWrite(stamp);
        }
    }

    private static boolean isDocument(Key key) {
        return key.table() == Table.DOCUMENTS;
    }

    private CacheSegment segmentOf(Key key) {
        return segments[key.hashCode() >>> (Integer.SIZE - SEGMENT_BITS)];
    }
}
