package dev.padron.storage.embedded;

import dev.padron.storage.Key;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.StampedLock;
import org.jspecify.annotations.Nullable;

/**
 * One segment of the record cache, guarded by its own lock. It is a set-associative hash table: a key can be only in
 * one bucket of 16 slots, and a full bucket evicts a cell, so no choice of keys makes a lookup slow. Over its memory
 * budget, it evicts by the CLOCK algorithm. A pinned cell is never evicted.
 */
final class CacheSegment {
    /** A bucket's hashes fill one line of the processor's cache. */
    private static final int BUCKET_SLOTS = 16;

    /** A cell's array header, and the two slots that it takes in a table that is half empty. */
    private static final int OVERHEAD_BYTES = 40;

    /** Readers don't take it unless a writer came meanwhile, which spares them a write to memory that all cores share. */
    final StampedLock lock = new StampedLock();

    private long maxBytes;
    private int[] hashes = new int[BUCKET_SLOTS];
    private byte[] @Nullable [] cells = new byte[BUCKET_SLOTS][];
    private int count;
    private long bytes;
    private long pinnedBytes;
    private int clockHand;

    /** Counts writes, so that a reader can tell whether there was one while it read the disk. */
    long writes;

    /** Without the lock it may miss the key or return a cell that was removed, but never returns another key's. */
    byte @Nullable [] find(Key key) {
        byte[] @Nullable [] table = cells;
        int hash = key.hashCode();
        // Most cells are in their home slot. Finding one there spares a read of the hashes, which is a cache miss.
        int home = hash & (table.length - 1);
        byte[] atHome = table[home];
        if (atHome != null && CacheCellLayout.isFor(atHome, key)) {
            return atHome;
        }
        int[] hashTable = hashes;
        int first = bucketOf(home & (hashTable.length - 1));
        for (int slot = first; slot < first + BUCKET_SLOTS; slot++) {
            byte[] cell = hashTable[slot] == hash ? table[slot] : null;
            if (cell != null && CacheCellLayout.isFor(cell, key)) {
                return cell;
            }
        }
        return null;
    }

    /** Needs no lock. It may be another key's cell. */
    byte @Nullable [] cellInHomeSlot(Key key) {
        byte[] @Nullable [] table = cells;
        return table[key.hashCode() & (table.length - 1)];
    }

    /** Also unpins the cell, which the journal may still refer to. */
    void remove(Key key, byte[] cell) {
        setJournalBatch(cell, CacheCellLayout.NOT_PINNED);
        int first = bucketOf(key.hashCode() & (cells.length - 1));
        clear(first + Arrays.asList(cells).subList(first, first + BUCKET_SLOTS).indexOf(cell));
    }

    void setJournalBatch(byte[] cell, long batch) {
        pinnedBytes -= CacheCellLayout.isPinned(cell) ? sizeOf(cell) : 0;
        CacheCellLayout.setJournalBatch(cell, batch);
        pinnedBytes += CacheCellLayout.isPinned(cell) ? sizeOf(cell) : 0;
    }

    boolean hasRoomFor(int cellBytes) {
        return bytes + cellBytes + OVERHEAD_BYTES <= maxBytes;
    }

    /** Does nothing if no room can be made. The key must not be in the table. */
    void addIfPossible(Key key, byte[] cell) {
        evictUntilRoomFor(cell.length);
        if (hasRoomFor(cell.length)) {
            growIfHalfFull();
            boolean _ = place(key.hashCode(), cell);
        }
    }

    /** Adds the cell even if that passes the budget. The key must not be in the table. */
    void add(Key key, byte[] cell) {
        growIfHalfFull();
        while (!place(key.hashCode(), cell)) {
            grow();
        }
    }

    void limitTo(long newMaxBytes) {
        maxBytes = newMaxBytes;
        evictUntilRoomFor(0);
    }

    long bytes() {
        return bytes;
    }

    private void evictUntilRoomFor(int cellBytes) {
        while (!hasRoomFor(cellBytes) && hasCellsToEvict()) {
            clockHand = (clockHand + 1) % cells.length;
            byte[] candidate = cells[clockHand];
            if (candidate != null
                    && !CacheCellLayout.getAndClearUsed(candidate)
                    && !CacheCellLayout.isPinned(candidate)) {
                clear(clockHand);
            }
        }
    }

    /** If nearly all cells are pinned, finding the others would take a pass over the whole table, to gain little. */
    private boolean hasCellsToEvict() {
        return bytes - pinnedBytes > pinnedBytes / 8;
    }

    private static int sizeOf(byte[] cell) {
        return cell.length + OVERHEAD_BYTES;
    }

    /** Returns false if the bucket is full of pinned cells. */
    private boolean place(int hash, byte[] cell) {
        int slot = freeOrEvictableSlot(hash & (cells.length - 1));
        if (slot < 0) {
            return false;
        }
        clear(slot);
        hashes[slot] = hash;
        cells[slot] = cell;
        count++;
        bytes += sizeOf(cell);
        return true;
    }

    private int freeOrEvictableSlot(int home) {
        if (cells[home] == null) {
            return home;
        }
        int first = bucketOf(home);
        for (int slot = first; slot < first + BUCKET_SLOTS; slot++) {
            if (cells[slot] == null) {
                return slot;
            }
        }
        int start = ThreadLocalRandom.current().nextInt(BUCKET_SLOTS);
        for (int step = 0; step < BUCKET_SLOTS; step++) {
            int slot = first + (start + step) % BUCKET_SLOTS;
            if (!CacheCellLayout.isPinned(Objects.requireNonNull(cells[slot]))) {
                return slot;
            }
        }
        return -1;
    }

    private void clear(int slot) {
        byte[] cell = cells[slot];
        if (cell != null) {
            cells[slot] = null;
            count--;
            bytes -= sizeOf(cell);
        }
    }

    private void growIfHalfFull() {
        if (count >= cells.length / 2) {
            grow();
        }
    }

    /** Each bucket splits in two, so every cell finds a free slot. */
    private void grow() {
        int[] oldHashes = hashes;
        byte[] @Nullable [] oldCells = cells;
        hashes = new int[oldCells.length * 2];
        cells = new byte[oldCells.length * 2][];
        count = 0;
        bytes = 0;
        for (int slot = 0; slot < oldCells.length; slot++) {
            byte[] cell = oldCells[slot];
            if (cell != null) {
                boolean _ = place(oldHashes[slot], cell);
            }
        }
    }

    /** The first slot of the bucket that a slot is in. */
    private static int bucketOf(int slot) {
        return slot & -BUCKET_SLOTS;
    }
}
