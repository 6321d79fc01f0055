package dev.padron.storage.embedded;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.padron.storage.Consistency;
import dev.padron.storage.Engine;
import dev.padron.storage.Engine.Write;
import dev.padron.storage.EngineReader;
import dev.padron.storage.Entry;
import dev.padron.storage.Key;
import dev.padron.storage.KeyRange;
import dev.padron.storage.Table;
import dev.padron.storage.rocksdb.RocksDisk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs on RocksDB. Closing the disk without its engine leaves the journal as a crash would. */
class ActivityJournalTest {
    private static final Key SPACE = Key.space(Table.ACTIVITY, 't');

    private record OpenSnapshot(Engine.Snapshot snapshot, Map<Key, String> expected) {}

    @TempDir
    Path folder;

    private final Map<Key, String> model = new TreeMap<>();
    private RocksDisk disk;
    private EmbeddedEngine engine;

    @AfterEach
    void close() {
        engine.close();
    }

    @ParameterizedTest
    @CsvSource({"10000000, 5000", "10000000, 10000000", "40000, 20000", "0, 20000"})
    void readsScansAndSnapshotsAgreeWithAModelAcrossCrashes(long cacheBytes, long journalBytes) {
        Random random = new Random(7);
        List<Key> keys = keys(300);
        Deque<OpenSnapshot> snapshots = new ArrayDeque<>();
        open(cacheBytes, journalBytes);

        for (int step = 1; step <= 400; step++) {
            Map<Key, String> writes = new HashMap<>();
            for (int count = random.nextInt(30); count >= 0; count--) {
                Key key = keys.get(random.nextInt(keys.size()));
                assertThat(valueOf(engine, key)).isEqualTo(model.get(key));
                int length = random.nextInt(30) == 0 ? 3_000 : random.nextInt(4);
                writes.put(key, random.nextInt(12) == 0 ? null : step + "x".repeat(length));
            }
            write(writes);
            if (step % 5 == 0) {
                snapshots.add(new OpenSnapshot(engine.snapshot(Consistency.STRONG), new TreeMap<>(model)));
            }
            while (snapshots.size() > (step % 100 == 0 ? 0 : 4)) {
                OpenSnapshot oldest = snapshots.remove();
                assertHolds(oldest.snapshot, keys, oldest.expected);
                oldest.snapshot.close();
            }
            if (step % 100 == 0) {
                disk.close();
                open(cacheBytes, step == 200 ? journalBytes / 4 : journalBytes);
                assertHolds(engine, keys, model);
            } else if (step % 170 == 0) {
                engine.checkpoint();
            }
        }
    }

    @Test
    void aRecordIsStoredByKeyOnlyWhenItLeavesTheJournal() {
        open(10_000_000, 2_000);
        Key often = SPACE.number(1);
        Key once = SPACE.number(2);
        writeAndRead(List.of(often, once), "old");

        write(Map.of(once, "new"));
        assertThat(text(disk.get(once))).isEqualTo("old");
        IntStream.range(100, 120).forEach(number -> write(Map.of(often, Integer.toString(number))));

        assertThat(text(disk.get(once))).isEqualTo("new");
        assertThat(text(disk.get(often))).isEqualTo("old");
        engine.close();
        open(10_000_000, 2_000);
        assertThat(text(disk.get(often))).isEqualTo("119");
    }

    @Test
    void nothingIsJournaledWhileASnapshotHoldsManyOldRecords() {
        open(100_000_000, 100_000_000);
        List<Key> keys = keys(20_000);
        writeAndRead(keys, "1");
        writeAndRead(keys, "2");

        try (Engine.Snapshot backup = engine.snapshot(Consistency.STRONG)) {
            writeAndRead(keys, "3");
            write(Map.of(keys.getFirst(), "4"));

            assertThat(text(disk.get(keys.getFirst()))).isEqualTo("4");
            assertThat(backup.get(keys).entries()).allMatch(entry -> text(entry).equals("2"));
        }
        write(Map.of(keys.getFirst(), "5"));
        assertThat(text(disk.get(keys.getFirst()))).isEqualTo("4");
    }

    @Test
    void aPurgeRemovesADeletedRecordFromTheJournal() throws IOException {
        open(10_000_000, 10_000_000);
        Key erased = SPACE.text("erased-user");
        writeAndRead(List.of(erased), "first-address");
        write(Map.of(erased, "later-address"));
        write(Collections.singletonMap(erased, null));
        assertThat(filesAsText()).contains("later-address");

        engine.purgeDeletedData();

        assertThat(filesAsText()).doesNotContain("erased-user", "first-address", "later-address");
    }

    @Test
    void aCheckpointStoresByKeyEvenARecordThatIsWrittenMeanwhile() {
        open(100_000_000, 100_000_000);
        List<Key> keys = keys(50_000);
        writeAndRead(keys, "1");
        for (int start = 0; start < keys.size(); start += 5_000) {
            writeAndRead(keys.subList(start, start + 5_000), "2");
        }

        CompletableFuture<Void> checkpoint = CompletableFuture.runAsync(engine::checkpoint);
        while (!checkpoint.isDone()) {
            write(Map.of(keys.getLast(), "3"));
        }

        checkpoint.join();
        assertThat(keys).noneMatch(key -> text(disk.get(key)).equals("1"));
    }

    /** In the kept store, three records were written as "old" and then as "new". Then one was deleted, and one grew. */
    @Test
    void aJournalOfFormat2IsReplayed() throws Exception {
        Path kept = Path.of(getClass().getResource("format-2-journal").toURI());
        try (Stream<Path> files = Files.list(kept)) {
            for (Path file : files.toList()) {
                Files.copy(file, folder.resolve(file.getFileName()));
            }
        }

        open(10_000_000, 10_000_000);

        assertThat(text(disk.get(SPACE.text("replaced")))).isEqualTo("old");
        assertThat(Stream.of("replaced", "grown", "deleted").map(name -> valueOf(engine, SPACE.text(name))))
                .containsExactly("new", "longer", null);
    }

    private void open(long cacheBytes, long journalBytes) {
        disk = new RocksDisk(folder);
        engine = new EmbeddedEngine(disk, cacheBytes, journalBytes);
    }

    private static List<Key> keys(int count) {
        return IntStream.range(0, count).mapToObj(SPACE::number).toList();
    }

    /** Only a record that has been read is cached, and only a cached one is journaled. */
    private void writeAndRead(List<Key> keys, String value) {
        Map<Key, String> writes = new HashMap<>();
        keys.forEach(key -> writes.put(key, value));
        write(writes);
        assertThat(keys).allMatch(key -> value.equals(valueOf(engine, key)));
    }

    private void write(Map<Key, String> values) {
        try (Engine.Commit commit = engine.begin()) {
            long version = commit.head() + 1;
            Map<Key, Write> writes = new HashMap<>();
            values.forEach((key, value) -> {
                writes.put(key, new Write(version, value == null ? null : value.getBytes(ISO_8859_1)));
                model.compute(key, (_, _) -> value);
            });
            commit.apply(version, writes);
        }
    }

    private static void assertHolds(EngineReader reader, List<Key> keys, Map<Key, String> expected) {
        assertThat(reader.get(keys).entries().stream().map(ActivityJournalTest::text))
                .containsExactlyElementsOf(keys.stream().map(expected::get).toList());
        assertThat(reader.scan(KeyRange.startingWith(SPACE), keys.size()).entries().stream()
                        .map(entry -> Map.entry(entry.key(), text(entry))))
                .containsExactlyElementsOf(expected.entrySet());
    }

    private static String valueOf(EngineReader reader, Key key) {
        return text(reader.get(List.of(key)).entries().getFirst());
    }

    private static String text(Entry entry) {
        return entry == null ? null : new String(entry.value(), ISO_8859_1);
    }

    private String filesAsText() throws IOException {
        StringBuilder all = new StringBuilder();
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.toList()) {
                all.append(Files.readString(file, ISO_8859_1));
            }
        }
        return all.toString();
    }
}
