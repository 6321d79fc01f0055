package dev.padron.storage.rocksdb;

import dev.padron.problem.ErrorCode;
import dev.padron.problem.Problem;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.ObjLongConsumer;
import org.rocksdb.ColumnFamilyHandle;
import org.rocksdb.ReadOptions;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksIterator;
import org.rocksdb.WriteBatch;
import org.rocksdb.WriteOptions;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The journal's column family. Its keys are batch numbers, so its files never overlap, and only a purge rewrites them. */
record RocksJournal(RocksDB db, ColumnFamilyHandle family) {
    private static final Logger LOG = LoggerFactory.getLogger(RocksJournal.class);

    void append(WriteBatch writes, long batch, byte[] entry) throws RocksDBException {
        writes.put(family, keyOf(batch), entry);
    }

    void read(long firstBatch, ObjLongConsumer<byte[]> reader) {
        try (ReadOptions options = new ReadOptions().setFillCache(false);
                RocksIterator cursor = db.newIterator(family, options)) {
            for (cursor.seek(keyOf(firstBatch)); cursor.isValid(); cursor.next()) {
                reader.accept(cursor.value(), ByteBuffer.wrap(cursor.key()).getLong());
            }
            cursor.status();
        } catch (RocksDBException e) {
            throw RocksRecords.unreadable(e);
        }
    }

    /** Quick, but it leaves the entries that share a file with later ones. */
    void deleteFilesBefore(long batch) {
        try {
            db.deleteFilesInRanges(family, List.of(keyOf(0), keyOf(batch)), false);
        } catch (RocksDBException e) {
            LOG.warn("Could not delete the journal's old files", e);
        }
    }

    /** The entries leave the files at the next compaction. */
    void deleteBefore(long batch) {
        // A salvage reads the log, and expects only puts and deletes there. A crash just leaves the entries to the next
        // purge.
        try (WriteOptions unlogged = new WriteOptions().setDisableWAL(true)) {
            db.deleteRange(family, unlogged, keyOf(0), keyOf(batch));
        } catch (RocksDBException e) {
            throw new Problem(ErrorCode.UNAVAILABLE, "the journal's old entries could not be deleted", e);
        }
    }

    private static byte[] keyOf(long batch) {
        return ByteBuffer.allocate(Long.BYTES).putLong(batch).array();
    }
}
