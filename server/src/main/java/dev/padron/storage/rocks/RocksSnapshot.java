package dev.padron.storage.rocks;

import dev.padron.problem.Code;
import dev.padron.problem.Problem;
import dev.padron.storage.Engine;
import dev.padron.storage.Entry;
import dev.padron.storage.Key;
import dev.padron.storage.Page;
import dev.padron.storage.Range;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.rocksdb.ReadOptions;
import org.rocksdb.Snapshot;

/** One state of the folder, for as long as that stays open. */
final class RocksSnapshot implements Engine.Snapshot {
    private static final long FULL_PAGE_BYTES = 1 << 20;

    private final Lender lender;
    private final RocksRecords records;
    private final BiFunction<Key, Long, @Nullable Entry> cachedAsOf;
    private final Snapshot snapshot;
    private final ReadOptions options;
    private final long head;

    /** @param records on loan from the lender */
    RocksSnapshot(Lender lender, RocksRecords records, BiFunction<Key, Long, @Nullable Entry> cachedAsOf) {
        this.cachedAsOf = cachedAsOf;
        this.lender = lender;
        this.records = records;
        this.snapshot = records.folder().db().getSnapshot();
        this.options = new ReadOptions().setSnapshot(snapshot);
        this.head = records.head(options);
    }

    @Override
    public Fetched<@Nullable Entry> get(List<Key> keys) {
        List<@Nullable Entry> entries = new ArrayList<>(keys.size());
        List<Key> uncached = new ArrayList<>();
        for (Key key : keys) {
            entries.add(cachedAsOf.apply(key, head));
            if (entries.getLast() == null) {
                uncached.add(key);
            }
        }
        Iterator<@Nullable Entry> fromDisk =
                whileOpen(() -> records.getAll(options, uncached)).iterator();
        entries.replaceAll(cached -> cached == null ? fromDisk.next() : cached);
        return new Fetched<@Nullable Entry>(head, entries);
    }

    @Override
    public Fetched<Entry> scan(Range range, int limit) {
        return whileOpen(() -> new Fetched<>(head, records.scan(options, range, limit)));
    }

    @Override
    public Page page(Range range, int limit) {
        return whileOpen(() -> records.page(options, range, limit, FULL_PAGE_BYTES));
    }

    private <T> T whileOpen(Supplier<T> read) {
        return lender.lend(open -> {
            if (!open.equals(records)) {
                throw new Problem(Code.UNAVAILABLE, "the store was reopened in the middle of this read");
            }
            return read.get();
        });
    }

    @Override
    public void close() {
        options.close();
        lender.use(open -> {
            if (open.equals(records)) {
                records.folder().db().releaseSnapshot(snapshot);
            }
        });
    }
}
