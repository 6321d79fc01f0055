package dev.padron.storage.transaction;

import dev.padron.problem.ErrorCode;
import dev.padron.problem.Problem;
import dev.padron.storage.Engine.Write;
import dev.padron.storage.Entry;
import dev.padron.storage.Key;
import dev.padron.storage.KeyRange;
import dev.padron.storage.RecordPage;
import dev.padron.storage.embedded.Disk;
import dev.padron.storage.embedded.Disk.Position;
import dev.padron.storage.transaction.Simulation.Fault;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.ObjLongConsumer;
import java.util.function.Supplier;
import org.rocksdb.Snapshot;

/** A disk in memory. Its writes take several steps and may fail, and a power cut loses unsynced bytes. */
final class SimulatedDisk implements Disk {
    private record Contents(Position position, NavigableMap<Key, Entry> records, NavigableMap<Long, byte[]> journal) {
        Contents with(Position after, List<Map.Entry<Key, Write>> writes, byte[] journalEntry) {
            NavigableMap<Key, Entry> newRecords = new TreeMap<>(records);
            writes.forEach(write -> newRecords.compute(
                    write.getKey(), (key, _) -> write.getValue().toEntry(key)));
            NavigableMap<Long, byte[]> newJournal = new TreeMap<>(journal);
            if (journalEntry.length > 0) {
                newJournal.put(after.batch(), journalEntry);
            }
            return new Contents(after, newRecords, newJournal);
        }

        List<Entry> scan(KeyRange range, int limit) {
            NavigableMap<Key, Entry> within = records.subMap(range.from(), true, range.to(), false);
            Collection<Entry> entries = (range.backwards() ? within.descendingMap() : within).values();
            return entries.stream().limit(limit).toList();
        }
    }

    private final Random random;
    private final Fault fault;
    private Runnable pause = () -> {};
    private Contents visible = new Contents(new Position(1_000, 0, 0), new TreeMap<>(), new TreeMap<>());
    private Contents synced = visible;

    /** What the log holds, including bytes that may not have reached the disk. */
    private Contents written = visible;

    private boolean writable = true;

    SimulatedDisk(Random random, Fault fault) {
        this.random = random;
        this.fault = fault;
    }

    void pauseWith(Runnable newPause) {
        pause = newPause;
    }

    /** Opens the disk again after a power cut or a failed write. Unsynced bytes may or may not have survived. */
    void recover() {
        synced = random.nextBoolean() ? written : synced;
        written = synced;
        visible = synced;
        writable = true;
    }

    @Override
    public boolean isWritable() {
        return writable;
    }

    @Override
    public Position position() {
        return visible.position;
    }

    @Override
    public Entry get(Key key) {
        return betweenPauses(() -> visible.records.get(key));
    }

    @Override
    public List<Entry> scan(KeyRange range, int limit) {
        return betweenPauses(() -> visible.scan(range, limit));
    }

    @Override
    public Snapshot snapshot() {
        Contents contents = visible;
        return new Snapshot() {
            @Override
            public Position position() {
                return contents.position;
            }

            @Override
            public List<Entry> get(List<Key> keys) {
                return betweenPauses(
                        () -> keys.stream().map(contents.records::get).toList());
            }

            @Override
            public RecordPage page(KeyRange range, int limit, long fullBytes) {
                List<Entry> entries = betweenPauses(() -> contents.scan(range, limit));
                return new RecordPage(entries, entries.size() < limit);
            }

            @Override
            public void close() {}
        };
    }

    private <T> T betweenPauses(Supplier<T> read) {
        pause.run();
        T result = read.get();
        pause.run();
        return result;
    }

    @Override
    public void readJournal(long firstBatch, ObjLongConsumer<byte[]> reader) {
        long first = fault == Fault.REPLAYS_DROPPED_ENTRIES ? 0 : firstBatch;
        visible.journal
                .tailMap(first, fault != Fault.SKIPS_AN_ENTRY)
                .forEach((batch, entry) -> reader.accept(entry, batch));
    }

    @Override
    public void write(Position after, List<Map.Entry<Key, Write>> records, byte[] journalEntry) {
        pause.run();
        if (fault == Fault.CUTS_THE_JOURNAL_FIRST) {
            Position before = visible.position;
            synced = visible.with(
                    new Position(before.head(), before.batch(), after.journalStart()), List.of(), new byte[0]);
        }
        written = visible.with(after, records, journalEntry);
        for (int steps = random.nextInt(6); steps >= 0; steps--) {
            pause.run();
        }
        if (random.nextInt(8) == 0) {
            writable = false;
            pause.run();
            throw new Problem(ErrorCode.OUTCOME_UNKNOWN, "the write failed");
        }
        synced = fault == Fault.NO_SYNC ? visible : written;
        pause.run();
        visible = written;
        pause.run();
    }

    @Override
    public void purgeDeletedData() {}

    @Override
    public void close() {}
}
