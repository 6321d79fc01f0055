package dev.padron.testing;

import dev.padron.storage.postgres.DatabaseUrl;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Optional;
import java.util.UUID;

/** One real PostgreSQL for the whole run, or the one that PADRON_TEST_DATABASE names. Each test gets a schema. */
public final class TestPostgres {
    private static final String URL =
            Optional.ofNullable(System.getenv("PADRON_TEST_DATABASE")).orElseGet(TestPostgres::start);

    private TestPostgres() {}

    public static String newDatabaseUrl() {
        String schema = "test_" + UUID.randomUUID().toString().replace("-", "");
        DatabaseUrl url = DatabaseUrl.parse(URL);
        try (Connection connection = DriverManager.getConnection(url.jdbcUrl(), url.user(), url.password());
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE SCHEMA " + schema);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
        return URL + (URL.contains("?") ? "&" : "?") + "currentSchema=" + schema;
    }

    private static String start() {
        try {
            // It stops itself when the JVM exits.
            EmbeddedPostgres postgres = EmbeddedPostgres.builder()
                    .setServerConfig("listen_addresses", "127.0.0.1")
                    .setServerConfig("fsync", "on")
                    .start();
            return "postgres://postgres@127.0.0.1:" + postgres.getPort() + "/postgres";
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
