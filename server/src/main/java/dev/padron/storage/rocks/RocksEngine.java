package dev.padron.storage.rocks;

import dev.padron.storage.Consistency;
import dev.padron.storage.Engine;
import dev.padron.storage.Entry;
import dev.padron.storage.Key;
import dev.padron.storage.Range;
import dev.padron.storage.Source;
import dev.padron.storage.Stamps;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.rocksdb.ReadOptions;
import org.rocksdb.RocksDBException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** RocksDB as an engine. This process is its only writer, so reads may stop at a cache, and all of them are strong. */
public final class RocksEngine implements Engine, Source {
    private static final Logger LOG = LoggerFactory.getLogger(RocksEngine.class);

    /** On a quiet store the write-ahead log, and erased bytes in it, could otherwise stay for ever. */
    private static final Duration FLUSH_EVERY = Duration.ofDays(1);

    private final RocksFolder folder;
    private final RocksRecords records;
    private final RecordCache cache;
    private final ReadOptions newest;
    private final Thread flusher;
    private volatile Moment moment;

    /** While a batch is being written, the cache may lag the disk for its keys, and for no others. */
    private record Moment(long head, Map<Key, Write> writing) {
        boolean isSettled(List<Key> keys) {
            for (Key key : keys) {
                if (writing.containsKey(key)) {
                    return false;
                }
            }
            return true;
        }
    }

    /** Sizes the caches from the heap, so that one setting bounds the process's memory. */
    public RocksEngine(Path path) {
        long heapBytes = Runtime.getRuntime().maxMemory();
        folder = new RocksFolder(path, heapBytes / 32);
        records = new RocksRecords(folder);
        cache = new RecordCache(heapBytes * 2 / 5);
        newest = new ReadOptions();
        moment = new Moment(records.head(newest), Map.of());
        flusher = Thread.ofPlatform().name("padron-flush").daemon().start(this::flushNowAndThen);
    }

    @Override
    public String name() {
        return "rocksdb";
    }

    @Override
    public Source latest(Consistency consistency) {
        return this;
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    public Fetched<@Nullable Entry> get(List<Key> keys) {
        Moment before = moment;
        boolean settled = before.isSettled(keys);
        if (settled && (keys.size() == 1 || keys.stream().allMatch(RecordCache::holds))) {
            List<@Nullable Entry> entries = new ArrayList<>(keys.size());
            for (Key key : keys) {
                entries.add(getSettled(key));
            }
            if (moment == before) {
                return new Fetched<@Nullable Entry>(before.head(), entries);
            }
        }
        List<@Nullable Entry> entries = records.getAll(newest, keys);
        return new Fetched<@Nullable Entry>(settled && moment == before ? before.head() : Stamps.UNKNOWN, entries);
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    public Fetched<Entry> scan(Range range, int limit) {
        Moment before = moment;
        List<Entry> entries = records.scan(newest, range, limit);
        boolean settled = before.writing().isEmpty() && moment == before;
        return new Fetched<>(settled ? before.head() : Stamps.UNKNOWN, entries);
    }

    private @Nullable Entry getSettled(Key key) {
        return RecordCache.holds(key) ? cache.get(key, records::get) : records.get(key);
    }

    @Override
    public Snapshot snapshot(Consistency consistency) {
        return new RocksSnapshot(folder.db(), records);
    }

    @Override
    public Commit begin() {
        return new SoleCommit();
    }

    /** Needs no lock: the folder has one process, and the process has one committer. */
    private final class SoleCommit implements Commit {
        @Override
        public long head() {
            return moment.head();
        }

        @Override
        public long[] versions(List<Key> keys) {
            return keys.stream()
                    .mapToLong(key -> Entry.versionOf(getSettled(key)))
                    .toArray();
        }

        @Override
        public List<Entry> scan(Range range, int limit) {
            return records.scan(newest, range, limit);
        }

        @Override
        public void apply(long head, Map<Key, Write> writes) {
            long durableHead = moment.head();
            moment = new Moment(durableHead, writes);
            try {
                records.write(head == durableHead ? Stamps.UNKNOWN : head, writes);
                durableHead = head;
                writes.forEach((key, write) -> {
                    if (RecordCache.holds(key)) {
                        cache.update(key, write.version(), write.value());
                    }
                });
            } finally {
                moment = new Moment(durableHead, Map.of());
            }
        }

        @Override
        public void close() {}
    }

    private void flushNowAndThen() {
        try {
            while (true) {
                Thread.sleep(FLUSH_EVERY);
                flush();
            }
        } catch (InterruptedException closing) {
            // The next start then has no log to replay.
            flush();
        }
    }

    private void flush() {
        try {
            folder.flush();
        } catch (RocksDBException e) {
            LOG.warn("Could not flush the store; its write-ahead log still holds every write", e);
        }
    }

    /** No read may be running. */
    @Override
    public void close() {
        flusher.interrupt();
        try {
            flusher.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return;
        }
        newest.close();
        records.close();
        folder.close();
    }
}
