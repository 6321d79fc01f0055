package dev.padron.storage.rocksdb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.padron.testing.Commands;
import dev.padron.testing.TestClock;
import dev.padron.testing.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each test starts from a copy of a running store's folder, which is what a kill leaves behind. */
class DamagedLogTest {
    private static final int WRITES = 100;

    @TempDir
    Path folder;

    private Path crashed;
    private Path log;
    private byte[] intact;
    private final List<Integer> logSizes = new ArrayList<>();

    @BeforeEach
    void writeAndCrash() throws IOException {
        Path running = folder.resolve("running");
        crashed = Files.createDirectory(folder.resolve("crashed"));
        try (TestServer server = new TestServer(RocksDisk.openEngine(running), new TestClock())) {
            Path runningLog = filesIn(running).stream()
                    .filter(file -> file.toString().endsWith(".log"))
                    .findFirst()
                    .orElseThrow();
            for (int number = 0; number < WRITES; number++) {
                logSizes.add((int) Files.size(runningLog));
                server.admin()
                        .put("/v1/documents/notes/n" + number, "{'text': '%s'}", "x".repeat(600))
                        .expect(201);
            }
            for (Path file : filesIn(running)) {
                Files.copy(file, crashed.resolve(file.getFileName()));
            }
            log = crashed.resolve(runningLog.getFileName());
        }
        intact = Files.readAllBytes(log);
    }

    @Test
    void anyFlippedBitInAnAnsweredWriteIsFound() throws IOException {
        Random random = new Random(7);
        for (int write : List.of(10, WRITES - 2, WRITES - 1)) {
            int start = logSizes.get(write);
            // Every bit of the record's header, then bits of its payload.
            for (int bit = 0; bit < 100; bit++) {
                flip(start + (bit < 56 ? bit / 8 : random.nextInt(7, 600)), bit % 8);

                assertThat(WriteAheadLog.findDamage(crashed))
                        .as("bit %d of write %d", bit, write)
                        .isNotNull();
            }
        }
    }

    @Test
    void aTornTailOpensWithEveryEarlierWrite() throws IOException {
        int lastWrite = logSizes.getLast();
        for (int end = lastWrite; end < intact.length; end += 13) {
            Files.write(log, Arrays.copyOf(intact, end));
            assertThat(WriteAheadLog.findDamage(crashed)).as("cut at %d", end).isNull();
        }
        byte[] unwrittenSectors = Arrays.copyOf(intact, intact.length);
        Arrays.fill(unwrittenSectors, (lastWrite / 512 + 1) * 512, intact.length, (byte) 0);
        Files.write(log, unwrittenSectors);

        assertThat(notes()).hasSize(WRITES - 1);
    }

    @Test
    void aDamagedLogStopsTheStartUntilItIsSalvaged() throws IOException {
        flip(logSizes.get(10) + 100, 3);

        assertThatThrownBy(() -> RocksDisk.openEngine(crashed)).hasMessageContainingAll("is damaged", "padron salvage");
        salvage().expect(1, "at least 90 commits", "created notes/n11", "created notes/n99", "Nothing was changed");
        assertThatThrownBy(() -> RocksDisk.openEngine(crashed)).hasMessageContaining("is damaged");

        salvage("--drop").expect(0, "created notes/n99", "Dropped");

        assertThat(notes()).hasSize(10).contains("notes/n9");
        salvage().expect(0, "Nothing was changed");
    }

    private Commands.Run salvage(String... options) {
        return Commands.runOffline(Stream.concat(Stream.of("salvage", "--data", crashed), Stream.of(options))
                .toArray());
    }

    private List<String> notes() {
        try (TestServer server = new TestServer(RocksDisk.openEngine(crashed), new TestClock())) {
            return server.admin().post("/v1/query", "{'kind': 'notes'}").items("/path");
        }
    }

    private void flip(int offset, int bit) throws IOException {
        byte[] damaged = intact.clone();
        damaged[offset] ^= (byte) (1 << bit);
        Files.write(log, damaged);
    }

    private static List<Path> filesIn(Path directory) throws IOException {
        try (Stream<Path> files = Files.list(directory)) {
            return files.toList();
        }
    }
}
