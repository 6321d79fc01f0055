package dev.padron.storage.transaction;

import dev.padron.capacity.MemoryReservation;
import dev.padron.capacity.NonBlocking;
import dev.padron.problem.Problem;
import dev.padron.storage.CommitVersions;
import dev.padron.storage.EngineReader;
import dev.padron.storage.Entry;
import dev.padron.storage.Key;
import dev.padron.storage.KeyRange;
import dev.padron.storage.RecordLink;
import dev.padron.storage.SharedEngine.Swap;
import dev.padron.storage.StoreReader;
import dev.padron.storage.Table;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One attempt at an optimistic transaction. It takes no locks: it records what it reads, and buffers its writes, which
 * its own reads see.
 */
public final class Transaction implements StoreReader {
    /** Enough for a request of 10 MiB, with its history and index entries. */
    private static final long MAX_BYTES = 48L << 20;

    private final EngineReader source;
    private final ReadSet reads = new ReadSet();
    private final Map<Key, byte @Nullable []> writes = LinkedHashMap.newLinkedHashMap(1);
    private byte @Nullable [] logEntry;
    private @Nullable List<Runnable> undoSteps;
    private long bytesRead;
    private long bytesWritten;
    private boolean needsVersion;

    Transaction(EngineReader source) {
        this.source = source;
    }

    @Override
    public @Nullable Entry get(Key key) {
        if (!isLoaded(key)) {
            fetch(List.of(key));
        }
        return getIfLoaded(key);
    }

    @Override
    public @Nullable Entry get(Key key, RecordLink link) {
        if (!isLoaded(key)) {
            fetchTogether(List.of(key), link);
        }
        return getIfLoaded(key);
    }

    @Override
    public List<@Nullable Entry> getAll(List<Key> keys) {
        Set<Key> unknown = new LinkedHashSet<>();
        for (Key key : keys) {
            if (!isLoaded(key)) {
                unknown.add(key);
            }
        }
        fetch(List.copyOf(unknown));
        List<@Nullable Entry> entries = new ArrayList<>(keys.size());
        keys.forEach(key -> entries.add(getIfLoaded(key)));
        return entries;
    }

    @Override
    public List<Entry> scan(KeyRange range, int limit) {
        NonBlocking.aboutToBlock();
        PendingWriteOverlay own = new PendingWriteOverlay(range);
        writes.keySet().stream().filter(range::contains).forEach(key -> own.put(key, getIfLoaded(key)));
        int wanted = own.sourceLimit(limit);
        EngineReader.Fetched<Entry> fetched = source.scan(range, wanted);
        List<Entry> stored = fetched.entries();
        reads.add(
                stored.size() < wanted ? range : range.through(stored.getLast().key()), fetched);
        countBytes(fetched);
        return own.merge(stored, limit);
    }

    /** A write of a key that wasn't read is a blind write, which conflicts with nothing. */
    public void put(Key key, byte[] value) {
        write(key, value);
    }

    public void delete(Key key) {
        write(key, null);
    }

    /** Sets this transaction's entry in the {@link ChangeLog}. */
    public void log(byte[] entry) {
        logEntry = entry;
    }

    /** Gives the commit a version, even if it could be a compare-and-set. */
    public void requireCommitVersion() {
        needsVersion = true;
    }

    /** Runs a part of the work. If it throws, its writes are undone and the rest may go on. */
    public <T extends @Nullable Object> T withSavepoint(Supplier<T> part) {
        List<Runnable> outer = undoSteps;
        List<Runnable> steps = outer == null ? new ArrayList<>() : outer;
        int start = steps.size();
        long bytesBefore = bytesWritten;
        undoSteps = steps;
        try {
            return part.get();
        } catch (RuntimeException e) {
            while (steps.size() > start) {
                steps.removeLast().run();
            }
            bytesWritten = bytesBefore;
            throw e;
        } finally {
            undoSteps = outer;
        }
    }

    private void write(Key key, byte @Nullable [] value) {
        if (key.bytes().length > Key.MAX_BYTES) {
            throw Problem.tooLarge("a name or an indexed value is too long to be stored");
        }
        bytesWritten += key.bytes().length + (value == null ? 0 : value.length);
        if (bytesWritten > MAX_BYTES) {
            throw Problem.tooLarge(
                    "the write, with its history and index entries, is over " + (MAX_BYTES >> 20) + " MiB");
        }
        MemoryReservation.forBytes(bytesHeld());
        if (undoSteps != null) {
            byte[] before = writes.get(key);
            undoSteps.add(writes.containsKey(key) ? () -> writes.put(key, before) : () -> writes.remove(key));
        }
        writes.put(key, value);
    }

    private boolean isLoaded(Key key) {
        return writes.containsKey(key) || reads.records().containsKey(key);
    }

    /** Fetches in chunks, so that a read that is too large is rejected before it is all in memory. */
    private void fetch(List<Key> keys) {
        int start = 0;
        int large = 0;
        for (int end = 1; end <= keys.size(); end++) {
            large += keys.get(end - 1).table() == Table.DOCUMENTS ? 1 : 0;
            if (large == LARGE_RECORDS_PER_FETCH || end == keys.size()) {
                fetchTogether(keys.subList(start, end), null);
                start = end;
                large = 0;
            }
        }
    }

    private void fetchTogether(List<Key> keys, @Nullable RecordLink link) {
        EngineReader.Fetched<@Nullable Entry> fetched = source.get(keys, link);
        reads.add(keys, fetched);
        countBytes(fetched);
    }

    private void countBytes(EngineReader.Fetched<?> fetched) {
        bytesRead += Entry.bytesOf(fetched.entries()) + Entry.bytesOf(fetched.linked());
        MemoryReservation.forBytes(bytesHeld());
    }

    /** The record as this transaction has read or written it. Null if it has done neither: nothing is fetched. */
    public @Nullable Entry getIfLoaded(Key key) {
        if (!writes.containsKey(key)) {
            return reads.records().get(key);
        }
        byte[] value = writes.get(key);
        return value == null ? null : new Entry(key, CommitVersions.UNKNOWN, value);
    }

    boolean readOneState() {
        return reads.isOneState(source);
    }

    /**
     * Whether a read-only result may be returned: the reads saw one state. It also waits until that state is durable.
     */
    boolean confirmReads() {
        if (!readOneState()) {
            return false;
        }
        source.awaitDurable(reads.newestVersion());
        return true;
    }

    public long bytesHeld() {
        return bytesRead + bytesWritten;
    }

    public boolean isReadOnly() {
        return writes.isEmpty() && logEntry == null;
    }

    /** This transaction as a compare-and-set, if all it does is to replace the one activity record that it read. */
    @Nullable
    Swap asSwap() {
        if (needsVersion
                || writes.size() != 1
                || logEntry != null
                || !reads.ranges().isEmpty()) {
            return null;
        }
        Key key = writes.keySet().iterator().next();
        Entry before = reads.records().get(key);
        byte[] value = writes.get(key);
        if (key.table() != Table.ACTIVITY || before == null || value == null) {
            return null;
        }
        for (Key read : reads.records().keySet()) {
            if (read.table() == Table.ACTIVITY && !read.equals(key)) {
                return null;
            }
        }
        return new Swap(before, new Entry(key, CommitVersions.unordered(), value));
    }

    ReadSet reads() {
        return reads;
    }

    Map<Key, byte @Nullable []> writes() {
        return writes;
    }

    byte @Nullable [] logEntry() {
        return logEntry;
    }

    long bytesWritten() {
        return bytesWritten;
    }
}
