package dev.padron.storage.transaction;

import dev.padron.storage.Key;
import dev.padron.storage.KeyRange;
import dev.padron.storage.Table;
import java.util.concurrent.atomic.AtomicLongArray;

/**
 * The sequence number of the last commit that wrote each key, as far as the key's hash tells. Keys that share a slot
 * look more recently written than they are, which costs an extra check and is never wrong.
 *
 * <p>It is written under the committer's lock. A reader without the lock sees at least the commits up to a sequence
 * number that it has read, and those whose writes it has seen.
 */
@SuppressWarnings("EnumOrdinal")
final class RecentWrites {
    /** Several times the keys of a large batch, and still small enough for the processor's cache. */
    private static final int SLOTS = 1 << 15;

    /** Each table has a cache line to itself, so that writes to one don't slow reads of another. */
    private static final int SLOTS_PER_TABLE = 8;

    private final AtomicLongArray byKey = new AtomicLongArray(SLOTS);
    private final AtomicLongArray byTable = new AtomicLongArray(Table.values().length * SLOTS_PER_TABLE);

    void record(Key key, long sequence) {
        if (isTrackedByKey(key)) {
            byKey.setRelease(slotOf(key), sequence);
        }
        byTable.setRelease(slotOf(key.table()), sequence);
    }

    boolean mayBeWrittenAfter(long sequence, Key key) {
        // The table's number is almost always in the processor's cache, and often settles it.
        return byTable.getAcquire(slotOf(key.table())) > sequence
                && (!isTrackedByKey(key) || byKey.getAcquire(slotOf(key)) > sequence);
    }

    boolean mayBeWrittenAfter(long sequence, KeyRange range) {
        return byTable.getAcquire(slotOf(range.from().table())) > sequence;
    }

    /** Index entries are most of what is written, and are seldom read by key. */
    private static boolean isTrackedByKey(Key key) {
        return key.table() != Table.INDEXES;
    }

    private static int slotOf(Key key) {
        return key.hashCode() & (SLOTS - 1);
    }

    private static int slotOf(Table table) {
        return table.ordinal() * SLOTS_PER_TABLE;
    }
}
