package dev.padron.storage.rocksdb;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.padron.capacity.HeapBudget;
import dev.padron.problem.ErrorCode;
import dev.padron.problem.Problem;
import dev.padron.storage.Key;
import dev.padron.storage.Table;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.stream.Stream;
import org.rocksdb.AbstractNativeReference;
import org.rocksdb.BlockBasedTableConfig;
import org.rocksdb.BloomFilter;
import org.rocksdb.ColumnFamilyDescriptor;
import org.rocksdb.ColumnFamilyHandle;
import org.rocksdb.ColumnFamilyOptions;
import org.rocksdb.CompactRangeOptions;
import org.rocksdb.CompressionType;
import org.rocksdb.DBOptions;
import org.rocksdb.FlushOptions;
import org.rocksdb.InfoLogLevel;
import org.rocksdb.LRUCache;
import org.rocksdb.Options;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.WriteOptions;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** An open RocksDB folder, with a column family for each table, tuned to how that table is used. */
final class RocksDatabase implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(RocksDatabase.class);
    private static final long MEBIBYTE = 1L << 20;
    private static final String JOURNAL = "journal";
    private static final byte[] FLUSH_MARKER = "compacted".getBytes(UTF_8);

    private final Deque<AbstractNativeReference> owned = new ArrayDeque<>();
    private final Map<Table, ColumnFamilyHandle> families = new EnumMap<>(Table.class);
    private final ColumnFamilyHandle journal;
    private final RocksDB db;
    private final Mode use;

    enum Mode {
        WRITING,
        /** Needs no room on the disk. */
        READING,
        /** Like {@link #WRITING}, but a damaged write-ahead log is cut off at the damage. */
        SALVAGE
    }

    RocksDatabase(Path folder, long blockCacheBytes, Mode use) {
        this.use = use;
        NativeLibrary.load();
        if (use != Mode.SALVAGE) {
            WriteAheadLog.requireIntact(folder);
        }
        try {
            LRUCache blocks = own(new LRUCache(blockCacheBytes));
            List<ColumnFamilyDescriptor> descriptors = new ArrayList<>();
            for (String name : familyNames(folder)) {
                descriptors.add(new ColumnFamilyDescriptor(name.getBytes(UTF_8), familyOptions(name, blocks)));
            }
            List<ColumnFamilyHandle> handles = new ArrayList<>();
            db = own(
                    use != Mode.READING
                            ? RocksDB.open(databaseOptions(), folder.toString(), descriptors, handles)
                            : RocksDB.openReadOnly(databaseOptions(), folder.toString(), descriptors, handles));
            handles.forEach(this::own);
            for (Table table : Table.values()) {
                families.put(table, handles.get(families.size()));
            }
            journal = handles.get(families.size());
        } catch (RocksDBException e) {
            release();
            throw cannotOpen(folder, e);
        }
    }

    RocksDB db() {
        return db;
    }

    Mode use() {
        return use;
    }

    ColumnFamilyHandle family(Key key) {
        return requireNonNull(families.get(key.table()));
    }

    ColumnFamilyHandle journal() {
        return journal;
    }

    /** Flushes the memtables to files, so that the write-ahead log can be deleted. Returns whether it could. */
    boolean flush() {
        try (FlushOptions options = new FlushOptions().setWaitForFlush(true).setAllowWriteStall(true)) {
            db.flush(options, dataFamilies());
            db.flush(options);
            return true;
        } catch (RocksDBException e) {
            LOG.warn("Could not flush the store; its write-ahead log still holds every write", e);
            return false;
        }
    }

    private List<ColumnFamilyHandle> dataFamilies() {
        return Stream.concat(families.values().stream(), Stream.of(journal)).toList();
    }

    /** Compacts all levels, so that deleted data and its tombstones are removed from the files. */
    void compact(CompactRangeOptions options) {
        try {
            for (ColumnFamilyHandle family : dataFamilies()) {
                db.compactRange(family, null, null, options);
            }
            // One more change to the files, so that the manifest no longer names those that were just replaced.
            try (WriteOptions unlogged = new WriteOptions().setDisableWAL(true)) {
                db.put(unlogged, FLUSH_MARKER, new byte[0]);
            }
        } catch (RocksDBException e) {
            throw new Problem(ErrorCode.UNAVAILABLE, "the store's files could not be compacted", e);
        }
        flush();
    }

    /**
     * The column families, in the order of {@link Table}, and then the journal's. Those of a later release are opened too, so that its format
     * version can be read.
     */
    private static Set<String> familyNames(Path folder) throws RocksDBException {
        Set<String> names = new LinkedHashSet<>();
        for (Table table : Table.values()) {
            names.add(familyName(table));
        }
        names.add(JOURNAL);
        names.add(new String(RocksDB.DEFAULT_COLUMN_FAMILY, UTF_8));
        if (Files.exists(folder.resolve("CURRENT"))) {
            try (Options options = new Options()) {
                RocksDB.listColumnFamilies(options, folder.toString())
                        .forEach(name -> names.add(new String(name, UTF_8)));
            }
        }
        return names;
    }

    private static String familyName(Table table) {
        return table.name().toLowerCase(Locale.ROOT);
    }

    private DBOptions databaseOptions() {
        Properties withoutSetters = new Properties();
        // A manifest names the first and last key of each file, even of deleted ones, so every change starts a new one.
        withoutSetters.setProperty("max_manifest_file_size", "1");
        withoutSetters.setProperty("max_manifest_space_amp_pct", "0");
        // Notices when an older log file is missing or cut short.
        withoutSetters.setProperty("track_and_verify_wals_in_manifest", Boolean.toString(use != Mode.SALVAGE));
        return own(requireNonNull(DBOptions.getDBOptionsFromProps(withoutSetters)))
                // At lower levels, RocksDB's own log quotes keys.
                .setInfoLogLevel(InfoLogLevel.WARN_LEVEL)
                .setCreateIfMissing(true)
                .setCreateMissingColumnFamilies(true)
                .setAllowConcurrentMemtableWrite(false)
                .setMaxBackgroundJobs(Math.max(2, Runtime.getRuntime().availableProcessors() / 2))
                // Memtables are outside the heap, and in a small container they would take more than it does.
                .setDbWriteBufferSize(Math.clamp(HeapBudget.HEAP_BYTES / 8, 16 * MEBIBYTE, 160 * MEBIBYTE))
                .setMaxTotalWalSize(256 * MEBIBYTE)
                .setKeepLogFileNum(3)
                .setMaxLogFileSize(8 * MEBIBYTE);
    }

    private ColumnFamilyOptions familyOptions(String name, LRUCache blocks) {
        if (name.equals(JOURNAL)) {
            // Each file moves down from level 0 at once, since only there can it be deleted without a compaction.
            return own(new ColumnFamilyOptions())
                    .setTableFormatConfig(new BlockBasedTableConfig().setNoBlockCache(true))
                    .setCompressionType(CompressionType.NO_COMPRESSION)
                    .setWriteBufferSize(16 * MEBIBYTE)
                    .setMaxWriteBufferNumber(3)
                    .setLevel0FileNumCompactionTrigger(1)
                    .setMaxBytesForLevelBase(4_096 * MEBIBYTE);
        }
        BlockBasedTableConfig files =
                new BlockBasedTableConfig().setBlockCache(blocks).setFilterPolicy(own(new BloomFilter(10)));
        ColumnFamilyOptions options = own(new ColumnFamilyOptions())
                .setTableFormatConfig(files)
                // The upper levels are small and soon rewritten, so compressing them costs more than it saves.
                .setCompressionType(CompressionType.NO_COMPRESSION)
                .setBottommostCompressionType(CompressionType.LZ4_COMPRESSION)
                .setWriteBufferSize(32 * MEBIBYTE)
                .setMaxWriteBufferNumber(3)
                // Against the default of 10, each record is rewritten less often, and more old versions stay on disk.
                .setMaxBytesForLevelMultiplier(4)
                .setLevel0FileNumCompactionTrigger(6);
        if (name.equals(familyName(Table.INDEXES))) {
            // This table gets the most keys. Larger files mean fewer compactions, and no more files for a scan to open.
            options.setWriteBufferSize(64 * MEBIBYTE);
        } else {
            // This filter helps only reads by key, and costs every write, so the index table goes without.
            options.setMemtablePrefixBloomSizeRatio(0.02).setMemtableWholeKeyFiltering(true);
        }
        if (name.equals(familyName(Table.ACTIVITY))) {
            // This table is rewritten all the time, holds digests that don't compress, and is mostly read from the
            // cache. So its memtable is small enough for the processor's cache, and compactions are rarer.
            options.setBottommostCompressionType(CompressionType.NO_COMPRESSION)
                    .setWriteBufferSize(16 * MEBIBYTE)
                    .setLevel0FileNumCompactionTrigger(16)
                    .setLevel0SlowdownWritesTrigger(48)
                    .setLevel0StopWritesTrigger(64);
        }
        return options;
    }

    static Problem cannotOpen(Path folder, Exception failure) {
        return new Problem(ErrorCode.UNAVAILABLE, "can't open the store in " + folder + ": " + failure, failure);
    }

    private <T extends AbstractNativeReference> T own(T resource) {
        owned.push(resource);
        return resource;
    }

    private void release() {
        while (!owned.isEmpty()) {
            owned.pop().close();
        }
    }

    @Override
    public void close() {
        release();
    }
}
