package dev.padron.storage.rocksdb;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.padron.problem.ErrorCode;
import dev.padron.problem.Problem;
import dev.padron.storage.Engine.Write;
import dev.padron.storage.Entry;
import dev.padron.storage.Key;
import dev.padron.storage.KeyRange;
import dev.padron.storage.RecordPage;
import dev.padron.storage.Table;
import dev.padron.storage.embedded.Disk.Position;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;
import org.rocksdb.ColumnFamilyHandle;
import org.rocksdb.PerfLevel;
import org.rocksdb.ReadOptions;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksIterator;
import org.rocksdb.Slice;
import org.rocksdb.WriteBatch;
import org.rocksdb.WriteOptions;

/** Reads and writes records in RocksDB. A stored value is the record's version followed by its bytes. */
final class RocksRecords implements AutoCloseable {
    /** Holds the three numbers of a {@link Position}. Format 1 has only the first. */
    private static final byte[] POSITION = "head".getBytes(UTF_8);

    private static final int POSITION_BYTES = 3 * Long.BYTES;

    /** A longer page is part of a long scan, whose blocks would push the useful ones out of the block cache. */
    private static final int MAX_CACHED_PAGE_RECORDS = 128;

    private final RocksDatabase database;
    private final RocksDB db;
    private final ReadOptions cached = new ReadOptions();
    private final ReadOptions uncached = new ReadOptions().setFillCache(false);
    private final WriteOptions durably = new WriteOptions().setSync(true);

    /** Takes ownership of the database. */
    RocksRecords(RocksDatabase folder) {
        this.database = folder;
        this.db = folder.db();
    }

    RocksDatabase database() {
        return database;
    }

    RocksJournal journal() {
        return new RocksJournal(db, database.journal());
    }

    Position position(ReadOptions options) {
        try {
            byte[] stored = Objects.requireNonNullElse(db.get(options, POSITION), new byte[0]);
            ByteBuffer numbers = ByteBuffer.wrap(Arrays.copyOf(stored, POSITION_BYTES));
            return new Position(numbers.getLong(), numbers.getLong(), numbers.getLong());
        } catch (RocksDBException e) {
            throw unreadable(e);
        }
    }

    @Nullable
    Entry get(Key key) {
        try {
            return get(fillsBlockCache(key) ? cached : uncached, key);
        } catch (RocksDBException e) {
            throw unreadable(e);
        }
    }

    private @Nullable Entry get(ReadOptions options, Key key) throws RocksDBException {
        byte[] stored = db.get(database.family(key), options, key.bytes());
        return stored == null ? null : entry(key, stored);
    }

    /** Reads all the keys from one state. */
    List<@Nullable Entry> getAll(ReadOptions options, List<Key> keys) {
        List<@Nullable Entry> entries = new ArrayList<>(keys.size());
        try {
            if (keys.size() == 1) {
                entries.add(get(options, keys.getFirst()));
                return entries;
            }
            List<ColumnFamilyHandle> families =
                    keys.stream().map(database::family).toList();
            List<byte[]> stored = db.multiGetAsList(
                    options, families, keys.stream().map(Key::bytes).toList());
            for (int index = 0; index < keys.size(); index++) {
                byte[] value = stored.get(index);
                entries.add(value == null ? null : entry(keys.get(index), value));
            }
            return entries;
        } catch (RocksDBException e) {
            throw unreadable(e);
        }
    }

    /** The page ends with the record that reaches {@code limit} or {@code fullBytes}. */
    RecordPage page(ReadOptions base, KeyRange range, int limit, long fullBytes) {
        List<Entry> entries = new ArrayList<>();
        if (range.from().compareTo(range.to()) >= 0) {
            return new RecordPage(entries, true);
        }
        // Without bounds, an iterator would step over every tombstone beyond the range.
        try (Slice from = new Slice(range.from().bytes());
                Slice to = new Slice(range.to().bytes());
                ReadOptions options = new ReadOptions(base)
                        .setIterateLowerBound(from)
                        .setIterateUpperBound(to)
                        .setFillCache(limit <= MAX_CACHED_PAGE_RECORDS);
                RocksIterator cursor = db.newIterator(database.family(range.from()), options)) {
            Runnable start = range.backwards() ? cursor::seekToLast : cursor::seekToFirst;
            Runnable advance = range.backwards() ? cursor::prev : cursor::next;
            long bytes = 0;
            for (start.run(); cursor.isValid(); advance.run()) {
                entries.add(entry(Key.of(cursor.key()), cursor.value()));
                bytes += entries.getLast().value().length;
                if (entries.size() >= limit || bytes >= fullBytes) {
                    return new RecordPage(entries, false);
                }
            }
            cursor.status();
            return new RecordPage(entries, true);
        } catch (RocksDBException e) {
            throw unreadable(e);
        }
    }

    void write(Position after, List<Map.Entry<Key, Write>> writes, byte[] journalEntry) {
        // In key order, each memtable insert finds the path of the previous one still in the processor's cache.
        List<Map.Entry<Key, Write>> inOrder = new ArrayList<>(writes);
        inOrder.sort(Map.Entry.comparingByKey());
        try (WriteBatch batch = new WriteBatch()) {
            for (Map.Entry<Key, Write> write : inOrder) {
                Key key = write.getKey();
                byte[] value = write.getValue().value();
                if (value == null) {
                    batch.delete(database.family(key), key.bytes());
                } else {
                    batch.put(
                            database.family(key),
                            key.bytes(),
                            stored(write.getValue().version(), value));
                }
            }
            if (journalEntry.length > 0) {
                journal().append(batch, after.batch(), journalEntry);
            }
            batch.put(POSITION, stored(after));
            // Otherwise RocksDB counts each comparison of keys, in a thread-local that is slow to reach from a library.
            db.setPerfLevel(PerfLevel.DISABLE);
            db.write(durably, batch);
        } catch (RocksDBException e) {
            // The batch may have reached the log, and would then come back when the folder is next opened.
            throw new Problem(ErrorCode.OUTCOME_UNKNOWN, "the store can't write to its disk: " + cause(e), e);
        }
    }

    /**
     * Most documents are read once. Caching each one's block costs more than it saves, and a popular one soon gets in.
     */
    private static boolean fillsBlockCache(Key key) {
        return key.table() != Table.DOCUMENTS || ThreadLocalRandom.current().nextInt(16) == 0;
    }

    private static byte[] stored(Position position) {
        return ByteBuffer.allocate(POSITION_BYTES)
                .putLong(position.head())
                .putLong(position.batch())
                .putLong(position.journalStart())
                .array();
    }

    private static byte[] stored(long version, byte[] value) {
        return ByteBuffer.allocate(Long.BYTES + value.length)
                .putLong(version)
                .put(value)
                .array();
    }

    static Entry entry(Key key, byte[] stored) {
        return new Entry(key, ByteBuffer.wrap(stored).getLong(), Arrays.copyOfRange(stored, Long.BYTES, stored.length));
    }

    static Problem unreadable(RocksDBException failure) {
        return new Problem(ErrorCode.UNAVAILABLE, "the store can't read its disk: " + cause(failure), failure);
    }

    private static String cause(RocksDBException failure) {
        return failure.getStatus() == null
                ? "an unknown error"
                : failure.getStatus().getCodeString();
    }

    @Override
    public void close() {
        cached.close();
        uncached.close();
        durably.close();
        database.close();
    }
}
