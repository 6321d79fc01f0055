package dev.padron.storage.embedded;

import dev.padron.storage.Key;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.StampedLock;
import org.jspecify.annotations.Nullable;

/**
 * One segment of the record cache, guarded by its own lock. It is a set-associative hash table: a key can be only in
 * one bucket of 16 slots, and a full bucket evicts an entry, so no choice of keys makes a lookup slow. Over its memory
 * budget, it evicts by the CLOCK algorithm. A pinned entry is never evicted.
 */
final class CacheSegment {
    /** A bucket's hashes fill one line of the processor's cache. */
    private static final int BUCKET_SLOTS = 16;

    /** An entry's array header, and the two slots that it takes in a table that is half empty. */
    private static final int OVERHEAD_BYTES = 40;

    /** Bounds the search for room, which could otherwise pass over the whole table if most of it is pinned. */
    private static final int MAX_CLOCK_STEPS_TO_ADD = 256;

    /** Readers don't take it unless a writer came meanwhile, which spares them a write to memory that all cores share. */
    final StampedLock lock = new StampedLock();

    private long maxBytes;
    private int[] hashes = new int[BUCKET_SLOTS];
    private byte[] @Nullable [] cells = new byte[BUCKET_SLOTS][];
    private int count;
    private long bytes;
    private int clockHand;

    /** Counts writes, so that a reader can tell whether there was one while it read the disk. */
    long writes;

    /** Without the lock, the result may be wrong, but it doesn't fail. */
    byte @Nullable [] find(Key key) {
        byte[] @Nullable [] table = cells;
        int slot = slotOf(key, table);
        return slot < 0 ? null : table[slot];
    }

    void remove(Key key) {
        int slot = slotOf(key, cells);
        if (slot >= 0) {
            clear(slot);
        }
    }

    boolean hasRoomFor(int cellBytes) {
        return bytes + cellBytes + OVERHEAD_BYTES <= maxBytes;
    }

    /** Does nothing if no room can be made. The key must not be in the table. */
    void addIfPossible(Key key, byte[] cell) {
        evictUntilRoomFor(cell.length, MAX_CLOCK_STEPS_TO_ADD);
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
        evictUntilRoomFor(0, 2 * cells.length);
    }

    long bytes() {
        return bytes;
    }

    private void evictUntilRoomFor(int cellBytes, int maxSteps) {
        for (int step = 0; step < maxSteps && !hasRoomFor(cellBytes); step++) {
            clockHand = (clockHand + 1) % cells.length;
            byte[] candidate = cells[clockHand];
            if (candidate != null
                    && !CacheEntryLayout.getAndClearUsed(candidate)
                    && !CacheEntryLayout.isPinned(candidate)) {
                clear(clockHand);
            }
        }
    }

    private int slotOf(Key key, byte[] @Nullable [] table) {
        int hash = key.hashCode();
        // Most entries are in their home slot. Finding one there spares a read of the hashes, which is a cache miss.
        int home = hash & (table.length - 1);
        if (holds(table[home], key)) {
            return home;
        }
        int[] hashTable = hashes;
        int first = bucketOf(home & (hashTable.length - 1));
        for (int slot = first; slot < first + BUCKET_SLOTS; slot++) {
            if (hashTable[slot] == hash && holds(table[slot], key)) {
                return slot;
            }
        }
        return -1;
    }

    private static boolean holds(byte @Nullable [] cell, Key key) {
        return cell != null && CacheEntryLayout.isFor(cell, key);
    }

    /** Returns false if the bucket is full of pinned entries. */
    private boolean place(int hash, byte[] cell) {
        int slot = freeOrEvictableSlot(hash & (cells.length - 1));
        if (slot < 0) {
            return false;
        }
        clear(slot);
        hashes[slot] = hash;
        cells[slot] = cell;
        count++;
        bytes += cell.length + OVERHEAD_BYTES;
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
            if (!CacheEntryLayout.isPinned(Objects.requireNonNull(cells[slot]))) {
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
            bytes -= cell.length + OVERHEAD_BYTES;
        }
    }

    private void growIfHalfFull() {
        if (count >= cells.length / 2) {
            grow();
        }
    }

    /** Each bucket splits in two, so every entry finds a free slot. */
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
