package dev.padron.storage.rocksdb;

import dev.padron.problem.Problem;
import dev.padron.storage.ChangeLog;
import dev.padron.storage.CommitVersions;
import dev.padron.storage.Engine;
import dev.padron.storage.Key;
import dev.padron.storage.StoreEpoch;
import dev.padron.storage.embedded.Disk;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.rocksdb.ReadOptions;

/** Opens a store whose write-ahead log is damaged, as it was just before the damage. All later writes are dropped. */
public final class Salvage implements AutoCloseable {
    private static final int BATCH_HEADER_BYTES = 12;
    private static final byte PUT = 1;
    private static final byte DELETE_IN_FAMILY = 4;
    private static final byte PUT_IN_FAMILY = 5;
    private static final long BLOCK_CACHE_BYTES = 8 << 20;

    /**
     * @param commits how many are dropped at least: the damaged one, and the readable ones after it
     * @param logEntries what those readable commits added to the change log
     */
    public record Loss(Path file, int offset, int commits, List<byte[]> logEntries) {}

    private final DataDirectory disk;

    /** Locks the folder, so that no server runs on it meanwhile. */
    public Salvage(Path folder) {
        if (!Files.exists(folder.resolve("CURRENT"))) {
            throw Problem.invalid("there is no store in " + folder);
        }
        disk = new DataDirectory(folder);
    }

    /** Changes nothing. Null if the log is not damaged. */
    public @Nullable Loss preview() {
        WriteAheadLog.Damage damage = WriteAheadLog.findDamage(disk.folder());
        if (damage == null) {
            return null;
        }
        List<byte[]> logEntries = damage.laterCommits().stream()
                .flatMap(batch -> logEntriesOf(batch).stream())
                .toList();
        return new Loss(
                damage.file(), damage.offset(), 1 + damage.laterCommits().size(), logEntries);
    }

    /** Starts a new epoch, as a restore does, so that no ETag or cursor of a dropped commit is given out again. */
    public void dropDamagedCommits() {
        try (RocksRecords records = new RocksRecords(
                        new RocksDatabase(disk.folder(), BLOCK_CACHE_BYTES, RocksDatabase.Mode.SALVAGE));
                ReadOptions newest = new ReadOptions()) {
            Disk.Position before = records.position(newest);
            long epoch = Math.max(CommitVersions.newEpoch(), before.head() + 1);
            records.write(
                    new Disk.Position(epoch, before.batch() + 1, before.journalStart()),
                    List.of(Map.entry(StoreEpoch.KEY, new Engine.Write(epoch, new byte[0]))),
                    new byte[0]);
            records.database().flush();
        }
    }

    /** Reads RocksDB's encoding of a write batch, as far as Padron uses it: puts and deletes. */
    private static List<byte[]> logEntriesOf(byte[] batch) {
        List<byte[]> entries = new ArrayList<>();
        ByteBuffer in = ByteBuffer.wrap(batch).position(BATCH_HEADER_BYTES);
        while (in.hasRemaining()) {
            byte type = in.get();
            if (type == PUT_IN_FAMILY || type == DELETE_IN_FAMILY) {
                readVarint(in);
            }
            Key key = Key.of(readBytes(in));
            if (type == PUT || type == PUT_IN_FAMILY) {
                byte[] stored = readBytes(in);
                if (ChangeLog.from(CommitVersions.ABSENT).contains(key)) {
                    entries.add(RocksRecords.entry(key, stored).value());
                }
            }
        }
        return entries;
    }

    private static byte[] readBytes(ByteBuffer in) {
        byte[] bytes = new byte[readVarint(in)];
        in.get(bytes);
        return bytes;
    }

    private static int readVarint(ByteBuffer in) {
        int value = 0;
        for (int shift = 0; ; shift += 7) {
            byte next = in.get();
            value |= (next & 0x7f) << shift;
            if (next >= 0) {
                return value;
            }
        }
    }

    @Override
    public void close() {
        disk.close();
    }
}
