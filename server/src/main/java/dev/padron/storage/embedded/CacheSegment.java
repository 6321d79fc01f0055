package dev.padron.storage.embedded;

import dev.padron.storage.Key;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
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

    /** Not a monitor: with compact object headers, each use of a once-contended monitor costs a table lookup. */
    final Lock lock = new ReentrantLock();

    private long maxBytes;
    private int[] hashes = new int[BUCKET_SLOTS];
    private byte[] @Nullable [] cells = new byte[BUCKET_SLOTS][];
    private int slotMask = BUCKET_SLOTS - 1;
    private int count;
    private long bytes;
    private int clockHand;

    /** Counts writes, so that a reader can tell whether there was one while it read the disk. */
    long writes;

    byte @Nullable [] find(Key key) {
        int slot = slotOf(key);
        return slot < 0 ? null : cells[slot];
    }

    void remove(Key key) {
        int slot = slotOf(key);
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

    private int slotOf(Key key) {
        int hash = key.hashCode();
        int first = firstSlot(hash);
        for (int slot = first; slot < first + BUCKET_SLOTS; slot++) {
            // Both arrays are read at once, so that the processor waits for their two cache misses together.
            byte[] cell = cells[slot];
            if (hashes[slot] == hash && cell != null && CacheEntryLayout.isFor(cell, key)) {
                return slot;
            }
        }
        return -1;
    }

    /** Returns false if the bucket is full of pinned entries. */
    private boolean place(int hash, byte[] cell) {
        int slot = freeOrEvictableSlot(firstSlot(hash));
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

    private int freeOrEvictableSlot(int first) {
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
        slotMask = cells.length - 1;
        count = 0;
        bytes = 0;
        for (int slot = 0; slot < oldCells.length; slot++) {
            byte[] cell = oldCells[slot];
            if (cell != null) {
                boolean _ = place(oldHashes[slot], cell);
            }
        }
    }

    private int firstSlot(int hash) {
        return (hash * BUCKET_SLOTS) & slotMask;
    }
}
