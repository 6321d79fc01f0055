package dev.padron.storage.embedded;

import dev.padron.storage.Entry;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/**
 * The snapshots that are open. A journaled record is only in the cache, where a write overwrites it, so each snapshot
 * that needs the old record is given a copy first.
 */
final class OpenSnapshots {
    /** More than a short read collects. */
    private static final int MANY_OLD_RECORDS = 16_384;

    private final Set<EmbeddedSnapshot> open = ConcurrentHashMap.newKeySet();

    /** Those that were open when the current update of the cache began. */
    private EmbeddedSnapshot[] duringUpdate = {};

    synchronized EmbeddedSnapshot open(Supplier<EmbeddedSnapshot> take) {
        EmbeddedSnapshot snapshot = take.get();
        open.add(snapshot);
        return snapshot;
    }

    void closed(EmbeddedSnapshot snapshot) {
        open.remove(snapshot);
    }

    /** Runs an update of the cache's activity records, so that no snapshot starts from half of it. */
    synchronized void whileNoneOpens(Runnable update) {
        duringUpdate = open.toArray(EmbeddedSnapshot[]::new);
        update.run();
        duringUpdate = new EmbeddedSnapshot[0];
    }

    /** To be called in such an update, before the cell is overwritten or unpinned. */
    void keepOldRecord(byte[] cell) {
        Entry old = null;
        for (EmbeddedSnapshot snapshot : duringUpdate) {
            if (snapshot.reads(cell)) {
                old = old == null ? CacheCellLayout.read(cell) : old;
                snapshot.keep(Objects.requireNonNull(old));
            }
        }
    }

    /** Whether a long read, such as a backup, is collecting copies. */
    boolean holdManyOldRecords() {
        for (EmbeddedSnapshot snapshot : open) {
            if (snapshot.oldRecordCount() > MANY_OLD_RECORDS) {
                return true;
            }
        }
        return false;
    }
}
