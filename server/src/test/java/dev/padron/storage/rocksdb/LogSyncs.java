package dev.padron.storage.rocksdb;

import org.rocksdb.RocksDBException;

/** RocksDB's own count of the times that it has synced its write-ahead log. */
public final class LogSyncs {
    private LogSyncs() {}

    public static long of(RocksDisk disk) {
        return disk.handle().withRecords(records -> {
            try {
                return Long.parseLong(records.database()
                        .db()
                        .getMapProperty("rocksdb.dbstats")
                        .get("db.wal_syncs"));
            } catch (RocksDBException e) {
                throw new IllegalStateException(e);
            }
        });
    }
}
