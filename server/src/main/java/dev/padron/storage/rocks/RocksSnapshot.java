package dev.padron.storage.rocks;

import dev.padron.storage.Engine;
import dev.padron.storage.Entry;
import dev.padron.storage.Key;
import dev.padron.storage.Range;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rocksdb.ReadOptions;
import org.rocksdb.RocksDB;
import org.rocksdb.Snapshot;

/** One state of the folder. It bypasses the cache, which knows only the newest. */
final class RocksSnapshot implements Engine.Snapshot {
    private final RocksDB db;
    private final RocksRecords records;
    private final Snapshot snapshot;
    private final ReadOptions options;
    private final long head;

    RocksSnapshot(RocksDB db, RocksRecords records) {
        this.db = db;
        this.records = records;
        this.snapshot = db.getSnapshot();
        this.options = new ReadOptions().setSnapshot(snapshot);
        this.head = records.head(options);
    }

    @Override
    public Fetched<@Nullable Entry> get(List<Key> keys) {
        return new Fetched<@Nullable Entry>(head, records.getAll(options, keys));
    }

    @Override
    public Fetched<Entry> scan(Range range, int limit) {
        return new Fetched<>(head, records.scan(options, range, limit));
    }

    @Override
    public void close() {
        options.close();
        db.releaseSnapshot(snapshot);
    }
}
