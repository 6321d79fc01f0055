package dev.padron.storage.embedded;

import dev.padron.capacity.HeapBudget;
import dev.padron.problem.ErrorCode;
import dev.padron.problem.Problem;
import dev.padron.storage.Engine.Write;
import dev.padron.storage.Entry;
import dev.padron.storage.Key;
import dev.padron.storage.Table;
import dev.padron.storage.embedded.DiskBatch.CachedWrite;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Makes the cache a write-back cache for activity records. All of a batch's replacements of cached records are stored as
 * one journal entry, which costs far less than a write of each key. Those records are then pinned in the cache.
 *
 * <p>The journal has a fixed size. As its oldest entry is dropped, the same batch stores by key those of its records
 * that haven't been replaced since. So a record that changes often is seldom stored by key.
 *
 * <p>New and deleted records are always stored by key, so a scan of the disk finds the right keys. Only the writing thread
 * uses this class.
 */
final class ActivityJournal {
    /** What an entry costs in memory and in replay time, beyond its bytes. */
    private static final int ENTRY_OVERHEAD_BYTES = 256;

    /** Commits wait for a checkpoint's step, so it drops only this much of the journal. */
    private static final int STEP_BYTES = 1 << 20;

    /** @param cells of the records that the batch journaled */
    private record JournalEntry(long batch, int bytes, List<byte[]> cells) {}

    private final RecordCache cache;
    private final OpenSnapshots snapshots;
    private final long maxBytes;
    private final Deque<JournalEntry> entries = new ArrayDeque<>();
    private long bytes;

    ActivityJournal(RecordCache cache, OpenSnapshots snapshots, long maxBytes) {
        this.cache = cache;
        this.snapshots = snapshots;
        this.maxBytes = maxBytes;
    }

    /** Decides how to store each write, and pins the records that it journals. */
    DiskBatch batchOf(Disk.Position before, long head, Map<Key, Write> writes, boolean mayJournal) {
        // A journal that was replayed into a smaller heap is far too long, and must shrink in steps.
        long lastAdded = entries.isEmpty() ? 0 : entries.getLast().bytes();
        return batchOf(before, head, writes, mayJournal, Math.max(maxBytes, bytes - lastAdded - STEP_BYTES));
    }

    /** A batch that only moves the oldest records out of the journal. Null if the journal is empty. */
    @Nullable
    DiskBatch checkpointStep(Disk.Position before) {
        return entries.isEmpty()
                ? null
                : batchOf(before, before.head(), Map.of(), false, Math.max(0, bytes - STEP_BYTES));
    }

    private DiskBatch batchOf(
            Disk.Position before, long head, Map<Key, Write> writes, boolean mayJournal, long bytesToKeep) {
        List<Map.Entry<Key, Write>> records = new ArrayList<>();
        List<Map.Entry<Key, Write>> direct = new ArrayList<>();
        List<CachedWrite> journaled = new ArrayList<>();
        List<Key> cancelled = new ArrayList<>();
        List<Map.Entry<Key, Write>> activity = new ArrayList<>();
        for (Map.Entry<Key, Write> write : writes.entrySet()) {
            (write.getKey().table() == Table.ACTIVITY ? activity : records).add(write);
        }
        cache.forEachPrefetched(activity, Map.Entry::getKey, write -> {
            byte[] cell = cache.pin(write.getKey());
            if (cell != null
                    && mayJournal
                    && CacheCellLayout.canReplace(cell, write.getValue().value())) {
                journaled.add(new CachedWrite(write.getKey(), write.getValue(), cell));
                return;
            }
            direct.add(write);
            if (cell != null && CacheCellLayout.isJournaled(cell)) {
                cancelled.add(write.getKey());
            }
        });
        records.addAll(direct);

        List<CachedWrite> writtenBack = new ArrayList<>();
        long journalStart = dropOldest(before, bytesToKeep, writes, writtenBack);
        writtenBack.forEach(record -> records.add(Map.entry(record.key(), record.write())));
        return new DiskBatch(
                new Disk.Position(head, before.batch() + 1, journalStart),
                writes,
                records,
                JournalEntryFormat.encode(journaled, cancelled),
                journaled,
                direct,
                writtenBack);
    }

    /** Collects the records that only the oldest entries hold. Returns the first batch to keep. */
    private long dropOldest(
            Disk.Position before, long bytesToKeep, Map<Key, Write> writes, List<CachedWrite> writtenBack) {
        long bytesLeft = bytes;
        for (JournalEntry entry : entries) {
            if (bytesLeft <= bytesToKeep) {
                return entry.batch();
            }
            bytesLeft -= entry.bytes();
            for (byte[] cell : entry.cells()) {
                Entry record = CacheCellLayout.journalBatch(cell) == entry.batch() ? CacheCellLayout.read(cell) : null;
                if (record != null && !writes.containsKey(record.key())) {
                    writtenBack.add(new CachedWrite(record.key(), new Write(record.version(), record.value()), cell));
                }
            }
        }
        return before.batch() + 1;
    }

    /** To be called once the batch is durable, while no snapshot opens. */
    void copyToCache(DiskBatch batch) {
        List<byte[]> cells = new ArrayList<>(batch.journaled().size());
        for (CachedWrite record : batch.journaled()) {
            cells.add(record.cell());
            snapshots.keepOldRecord(record.cell());
            cache.updateJournaled(
                    record.key(), record.cell(), record.write(), batch.after().batch());
        }
        for (Map.Entry<Key, Write> write : batch.direct()) {
            byte[] cell = cache.pin(write.getKey());
            if (cell != null) {
                snapshots.keepOldRecord(cell);
            }
            cache.update(
                    write.getKey(), write.getValue().version(), write.getValue().value());
        }
        for (CachedWrite record : batch.writtenBack()) {
            snapshots.keepOldRecord(record.cell());
            cache.unpin(record.key(), record.cell());
        }
        while (!entries.isEmpty() && entries.getFirst().batch() < batch.after().journalStart()) {
            bytes -= entries.removeFirst().bytes();
        }
        add(batch.after().batch(), batch.journalEntry(), cells);
    }

    /** Puts a stored entry's records back into the cache. */
    void replay(byte[] entry, long batch) {
        List<byte[]> cells = new ArrayList<>();
        cache.forEachPrefetched(JournalEntryFormat.decode(entry), Map.Entry::getKey, record -> {
            Write write = record.getValue();
            if (write.value() == null) {
                cache.update(record.getKey(), write.version(), null);
            } else {
                cells.add(cache.addJournaled(record.getKey(), write, batch));
            }
        });
        add(batch, entry, cells);
        if (bytes > maxBytes && cache.bytes() > HeapBudget.HEAP_BYTES / 2) {
            throw new Problem(
                    ErrorCode.UNAVAILABLE,
                    "the store wasn't stopped cleanly, and its journal doesn't fit in this heap."
                            + " Start and stop it once with the heap that it had, or with -Xmx2g");
        }
    }

    private void add(long batch, byte[] entry, List<byte[]> cells) {
        if (entry.length > 0) {
            entries.addLast(new JournalEntry(batch, entry.length + ENTRY_OVERHEAD_BYTES, cells));
            bytes += entries.getLast().bytes();
        }
    }
}
