package dev.padron.storage.rocksdb;

import dev.padron.problem.ErrorCode;
import dev.padron.problem.Problem;
import dev.padron.storage.Entry;
import dev.padron.storage.Key;
import dev.padron.storage.KeyRange;
import dev.padron.storage.RecordPage;
import dev.padron.storage.embedded.Disk;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.rocksdb.ReadOptions;
import org.rocksdb.Snapshot;

/** A RocksDB snapshot. Its reads fail once the store has been reopened. */
final class RocksSnapshot implements Disk.Snapshot {
    private final DatabaseHandle handle;
    private final RocksRecords records;
    private final Snapshot snapshot;
    private final ReadOptions options;

    /** @param records the handle's open database. The caller holds the handle's read lock */
    RocksSnapshot(DatabaseHandle handle, RocksRecords records) {
        this.handle = handle;
        this.records = records;
        this.snapshot = records.database().db().getSnapshot();
        this.options = new ReadOptions().setSnapshot(snapshot);
    }

    @Override
    public Disk.Position position() {
        return whileOpen(() -> records.position(options));
    }

    @Override
    public List<@Nullable Entry> get(List<Key> keys) {
        return whileOpen(() -> records.getAll(options, keys));
    }

    @Override
    public RecordPage page(KeyRange range, int limit, long fullBytes) {
        return whileOpen(() -> records.page(options, range, limit, fullBytes));
    }

    private <T> T whileOpen(Supplier<T> read) {
        return handle.withRecords(open -> {
            if (!open.equals(records)) {
                throw new Problem(ErrorCode.UNAVAILABLE, "the store was reopened in the middle of this read");
            }
            return read.get();
        });
    }

    @Override
    public void close() {
        options.close();
        handle.use(open -> {
            if (open.equals(records)) {
                records.database().db().releaseSnapshot(snapshot);
            }
        });
    }
}
