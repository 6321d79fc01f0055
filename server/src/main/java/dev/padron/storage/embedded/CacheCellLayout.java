package dev.padron.storage.embedded;

import dev.padron.storage.Entry;
import dev.padron.storage.Key;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The layout of a cached record in one byte array, called a cell: two lengths, a "recently used" flag, the version, the
 * number of the batch that journaled it, the key and the value.
 */
final class CacheCellLayout {
    /** In place of a batch's number: the disk has the record under its key, so it may be evicted. */
    static final long NOT_PINNED = 0;

    /** In place of a batch's number: the disk has the record under its key, but a write of it is under way. */
    static final long PINNED = -1;

    // The lengths are aligned, so that a reader without the lock never sees half of a change to one.
    private static final int KEY_LENGTH = 0;
    private static final int VALUE_LENGTH = 2;
    private static final int USED = 4;
    private static final int VERSION = 5;
    private static final int JOURNAL_BATCH = 13;
    private static final int KEY = 21;
    private static final int ABSENT = -1;

    private static final VarHandle SHORTS =
            MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.nativeOrder());
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.nativeOrder());

    private CacheCellLayout() {}

    static int lengthFor(Key key, byte @Nullable [] value) {
        return KEY + key.bytes().length + (value == null ? 0 : value.length);
    }

    static byte[] write(byte[] cell, Key key, long version, byte @Nullable [] value) {
        SHORTS.set(cell, KEY_LENGTH, (short) key.bytes().length);
        SHORTS.set(cell, VALUE_LENGTH, (short) (value == null ? ABSENT : value.length));
        LONGS.set(cell, VERSION, version);
        System.arraycopy(key.bytes(), 0, cell, KEY, key.bytes().length);
        if (value != null) {
            System.arraycopy(value, 0, cell, KEY + key.bytes().length, value.length);
        }
        return cell;
    }

    /** Also sets the cell's "recently used" flag. */
    static @Nullable Entry read(byte[] cell, Key key) {
        cell[USED] = 1;
        int length = (short) SHORTS.get(cell, VALUE_LENGTH);
        int start = KEY + key.bytes().length;
        return length == ABSENT
                ? null
                : new Entry(key, (long) LONGS.get(cell, VERSION), Arrays.copyOfRange(cell, start, start + length));
    }

    static @Nullable Entry read(byte[] cell) {
        return read(cell, Key.of(Arrays.copyOfRange(cell, KEY, endOfKey(cell))));
    }

    /** Whether the cell holds a record, and has room for this value in its place. */
    static boolean canReplace(byte[] cell, byte @Nullable [] value) {
        boolean exists = (short) SHORTS.get(cell, VALUE_LENGTH) != ABSENT;
        return exists && value != null && endOfKey(cell) + value.length <= cell.length;
    }

    static long journalBatch(byte[] cell) {
        return (long) LONGS.get(cell, JOURNAL_BATCH);
    }

    static void setJournalBatch(byte[] cell, long batch) {
        LONGS.set(cell, JOURNAL_BATCH, batch);
    }

    static boolean isPinned(byte[] cell) {
        return journalBatch(cell) != NOT_PINNED;
    }

    /** Whether the disk has this version of the record only in the journal. */
    static boolean isJournaled(byte[] cell) {
        return journalBatch(cell) > 0;
    }

    static boolean isJournaledUpTo(byte[] cell, long lastBatch) {
        return isJournaled(cell) && journalBatch(cell) <= lastBatch;
    }

    static boolean isFor(byte[] cell, Key key) {
        return Arrays.equals(cell, KEY, endOfKey(cell), key.bytes(), 0, key.bytes().length);
    }

    private static int endOfKey(byte[] cell) {
        return KEY + (short) SHORTS.get(cell, KEY_LENGTH);
    }

    /** Returns the "recently used" flag, and clears it. */
    static boolean getAndClearUsed(byte[] cell) {
        boolean used = cell[USED] != 0;
        cell[USED] = 0;
        return used;
    }
}
