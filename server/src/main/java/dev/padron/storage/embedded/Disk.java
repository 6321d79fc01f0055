package dev.padron.storage.embedded;

import dev.padron.storage.Engine.Write;
import dev.padron.storage.Entry;
import dev.padron.storage.Key;
import dev.padron.storage.KeyRange;
import dev.padron.storage.RecordPage;
import java.util.List;
import java.util.Map;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The embedded engine's durable storage: records in key order, and a journal of numbered batches. Its reads of records
 * don't look in the journal.
 */
public interface Disk extends AutoCloseable {
    /**
     * How far the disk has been written.
     *
     * @param head the version of the last commit
     * @param batch the number of the last batch, counted from 1
     * @param journalStart the first batch whose journal entry is still needed
     */
    record Position(long head, long batch, long journalStart) {}

    /** The disk at one moment. */
    interface Snapshot extends AutoCloseable {
        Position position();

        List<@Nullable Entry> get(List<Key> keys);

        /** The page ends with the record that reaches {@code limit} or {@code fullBytes}. */
        RecordPage page(KeyRange range, int limit, long fullBytes);

        @Override
        void close();
    }

    /** False from a failed write until the disk has been reopened. After that, the failed write is there or never will be. */
    boolean isWritable();

    Position position();

    @Nullable
    Entry get(Key key);

    List<Entry> scan(KeyRange range, int limit);

    Snapshot snapshot();

    /** Gives the journal's entries with their batch numbers, oldest first. */
    void readJournal(long firstBatch, ObjLongConsumer<byte[]> reader);

    /**
     * Stores one batch, all or nothing, and returns once it is durable.
     *
     * @param journalEntry empty if the batch has none
     */
    void write(Position after, List<Map.Entry<Key, Write>> records, byte[] journalEntry);

    /** Removes deleted and replaced records from the files, and journal entries that are no longer needed. */
    void purgeDeletedData();

    @Override
    void close();
}
