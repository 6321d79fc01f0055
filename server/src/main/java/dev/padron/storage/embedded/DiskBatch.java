package dev.padron.storage.embedded;

import dev.padron.storage.Engine.Write;
import dev.padron.storage.Key;
import java.util.List;
import java.util.Map;

/**
 * One write to the disk, and what must change in the cache once it is durable.
 *
 * @param writes what the transactions wrote
 * @param records what is stored by key: the writes that aren't journaled, and the records that leave the journal
 * @param journaled the writes that are stored only in the journal
 * @param direct the writes of activity records that are stored by key
 * @param writtenBack the records that leave the journal
 */
record DiskBatch(
        Disk.Position after,
        Map<Key, Write> writes,
        List<Map.Entry<Key, Write>> records,
        byte[] journalEntry,
        List<CachedWrite> journaled,
        List<Map.Entry<Key, Write>> direct,
        List<CachedWrite> writtenBack) {

    /** @param cell the record's pinned place in the cache */
    record CachedWrite(Key key, Write write, byte[] cell) {}
}
