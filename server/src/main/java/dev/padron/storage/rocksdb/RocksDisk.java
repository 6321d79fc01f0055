package dev.padron.storage.rocksdb;

import dev.padron.capacity.HeapBudget;
import dev.padron.storage.Engine.Write;
import dev.padron.storage.Entry;
import dev.padron.storage.Key;
import dev.padron.storage.KeyRange;
import dev.padron.storage.embedded.Disk;
import dev.padron.storage.embedded.Disk.Position;
import dev.padron.storage.embedded.EmbeddedEngine;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;
import org.rocksdb.CompactRangeOptions;
import org.rocksdb.ReadOptions;
import org.rocksdb.Snapshot;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A folder with RocksDB in it. After a failed write it serves only reads, until it has been reopened. */
public final class RocksDisk implements Disk {
    private static final Logger LOG = LoggerFactory.getLogger(RocksDisk.class);
    private static final long MAX_BLOCK_CACHE_BYTES = 256L << 20;

    /** Old journal files are deleted each time that this much has been journaled. */
    private static final long TRIM_EVERY_BYTES = 256L << 20;

    private final DatabaseHandle handle;
    private final ReadOptions newest;
    private final CompactRangeOptions fullCompaction;
    private final MaintenanceThread maintenance;
    private final AtomicLong journaledSinceTrim = new AtomicLong();
    private volatile long journalStart;
    private volatile boolean writable;

    public RocksDisk(Path folder) {
        handle = new DatabaseHandle(folder, Math.min(HeapBudget.HEAP_BYTES / 64, MAX_BLOCK_CACHE_BYTES));
        newest = new ReadOptions();
        fullCompaction = new CompactRangeOptions()
                .setExclusiveManualCompaction(false)
                .setBottommostLevelCompaction(CompactRangeOptions.BottommostLevelCompaction.kForceOptimized);
        writable = handle.withRecords(records -> records.database().use() == RocksDatabase.Mode.WRITING);
        maintenance = new MaintenanceThread(
                () -> writable || resume(),
                () -> journaledSinceTrim.get() > TRIM_EVERY_BYTES,
                this::flushAndTrimJournal);
    }

    public static EmbeddedEngine openEngine(Path folder) {
        return new EmbeddedEngine(new RocksDisk(folder));
    }

    @Override
    public boolean isWritable() {
        return writable;
    }

    @Override
    public Position position() {
        return handle.withRecords(records -> records.position(newest));
    }

    @Override
    public @Nullable Entry get(Key key) {
        return handle.<@Nullable Entry>withRecords(records -> records.get(key));
    }

    @Override
    public List<Entry> scan(KeyRange range, int limit) {
        return handle.withRecords(
                records -> records.page(newest, range, limit, Long.MAX_VALUE).entries());
    }

    @Override
    public Snapshot snapshot() {
        return handle.withRecords(records -> new RocksSnapshot(handle, records));
    }

    @Override
    public void readJournal(long firstBatch, ObjLongConsumer<byte[]> reader) {
        handle.use(records -> records.journal().read(firstBatch, reader));
    }

    @Override
    public void write(Position after, List<Map.Entry<Key, Write>> writes, byte[] journalEntry) {
        try {
            handle.use(records -> records.write(after, writes, journalEntry));
        } catch (RuntimeException | Error failure) {
            writable = false;
            LOG.error("Serving only reads until the disk takes writes again", failure);
            throw failure;
        }
        journalStart = after.journalStart();
        journaledSinceTrim.addAndGet(journalEntry.length);
    }

    @Override
    public void purgeDeletedData() {
        long firstNeeded = position().journalStart();
        flushAndTrimJournal();
        handle.use(records -> {
            records.journal().deleteBefore(firstNeeded);
            records.database().compact(fullCompaction);
        });
    }

    DatabaseHandle handle() {
        return handle;
    }

    private boolean resume() {
        if (handle.reopenIfThereIsRoom()) {
            writable = true;
            LOG.warn("The disk takes writes again");
        }
        return writable;
    }

    /** Journal files are deleted only after a flush, since a salvage may take the store back as far as that. */
    private void flushAndTrimJournal() {
        journaledSinceTrim.set(0);
        if (writable) {
            handle.use(records -> {
                long firstNeeded = journalStart;
                if (records.database().flush()) {
                    records.journal().deleteFilesBefore(firstNeeded);
                }
            });
        }
    }

    @Override
    public void close() {
        fullCompaction.setCanceled(true);
        maintenance.close();
        // The next start then has no log to replay.
        flushAndTrimJournal();
        writable = false;
        handle.close();
        newest.close();
        fullCompaction.close();
    }
}
