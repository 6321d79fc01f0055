package dev.padron.storage;

import dev.padron.capacity.Claim;
import dev.padron.capacity.Pace;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a snapshot. Every long read comes through here, so this is where it gives way to other calls. */
final class SnapshotReader implements Reader {

    /** Of all that passes, a call keeps about a page of an answer. */
    private static final long MOST_KEPT_BYTES = 8L << 20;

    private final Engine.Snapshot snapshot;
    private final Pace pace = new Pace();
    private long records;
    private long bytes;

    SnapshotReader(Engine.Snapshot snapshot) {
        this.snapshot = snapshot;
    }

    @Override
    public List<@Nullable Entry> getAll(List<Key> keys) {
        List<@Nullable Entry> entries = snapshot.get(keys).entries();
        count(entries);
        return entries;
    }

    @Override
    public List<Entry> scan(Range range, int limit) {
        List<Entry> entries = snapshot.scan(range, limit).entries();
        count(entries);
        return entries;
    }

    @Override
    public Stream<Entry> stream(Range range) {
        return Page.through(range, (rest, limit) -> {
            Page page = snapshot.page(rest, limit);
            count(page.entries());
            return page;
        });
    }

    @Override
    public long restedNanos() {
        return pace.restedNanos();
    }

    private void count(List<? extends @Nullable Entry> entries) {
        long fetched = Entry.bytesOf(entries);
        Claim.forBytes(Math.min(bytes, MOST_KEPT_BYTES) + fetched);
        records += entries.size();
        bytes += fetched;
        if (Pace.isLongRead(records, bytes)) {
            pace.step();
        }
    }
}
