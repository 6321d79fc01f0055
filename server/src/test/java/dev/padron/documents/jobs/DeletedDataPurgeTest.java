package dev.padron.documents.jobs;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.padron.storage.postgres.PostgresEngine;
import dev.padron.storage.postgres.connection.DatabaseUrl;
import dev.padron.storage.rocksdb.RocksDisk;
import dev.padron.testing.Eventually;
import dev.padron.testing.TestClock;
import dev.padron.testing.TestPostgres;
import dev.padron.testing.TestServer;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Checks that erased data leaves the engine's own files and statistics within the time that the manual promises. */
class DeletedDataPurgeTest {
    /** Has no repeats, so that compression doesn't hide it, and sorts last, so that RocksDB's manifests record it. */
    private static final String LOGIN = "zq7xk2vw9jb4";

    private final TestClock clock = new TestClock();

    @Test
    void theEmbeddedEnginesFilesLoseAnErasedLoginWithinAWeek(@TempDir Path folder) {
        String user;
        try (TestServer server = new TestServer(RocksDisk.openEngine(folder), clock)) {
            server.runBackgroundJobs();
            user = createUser(server);
        }
        try (TestServer server = new TestServer(RocksDisk.openEngine(folder), clock)) {
            server.admin().delete("/v1/users/" + user).expect(204);
        }
        assertThat(filesHoldingLogin(folder)).isNotEmpty();

        clock.advance("P6D");

        try (TestServer server = new TestServer(RocksDisk.openEngine(folder), clock)) {
            server.runBackgroundJobs();
            Eventually.until(
                    "no file holds the login", () -> filesHoldingLogin(folder).isEmpty());
        }
    }

    @Test
    void postgresStatisticsLoseAnErasedLoginWithinADay() {
        String url = TestPostgres.newDatabaseUrl();
        String samples = """
        SELECT count(*) FROM pg_stats WHERE schemaname = current_schema
        AND concat(most_common_vals, histogram_bounds) LIKE '%%%s%%'""".formatted(HexFormat.of().formatHex(LOGIN.getBytes(UTF_8)));
        try (TestServer server = new TestServer(new PostgresEngine(DatabaseUrl.parse(url)), clock)) {
            server.runBackgroundJobs();
            String user = createUser(server);
            TestPostgres.query(url, "ANALYZE padron_documents, padron_lookups, padron_indexes");
            server.admin().delete("/v1/users/" + user).expect(204);
            assumeFalse(TestPostgres.query(url, samples).equals("0"), "Citus keeps the statistics on its workers");

            clock.advance("P1D");
            server.runBackgroundJobs();

            Eventually.until(
                    "no sample holds the login",
                    () -> TestPostgres.query(url, samples).equals("0"));
        }
    }

    private static String createUser(TestServer server) {
        return server.admin()
                .post("/v1/users", "{'userName': '%s'}", LOGIN)
                .expect(201)
                .at("/id");
    }

    private static List<File> filesHoldingLogin(Path folder) {
        return Stream.of(folder.toFile().listFiles())
                .filter(DeletedDataPurgeTest::holdsLogin)
                .toList();
    }

    private static boolean holdsLogin(File file) {
        try {
            String content = Files.readString(file.toPath(), ISO_8859_1).toLowerCase(Locale.ROOT);
            return content.contains(LOGIN) || content.contains(HexFormat.of().formatHex(LOGIN.getBytes(UTF_8)));
        } catch (IOException replacedMeanwhile) {
            return true;
        }
    }
}
