package dev.padron.storage.postgres;

import dev.padron.storage.Engine;
import dev.padron.storage.Entry;
import dev.padron.storage.Key;
import dev.padron.storage.Range;
import dev.padron.storage.Stamps;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One state of the database: a repeatable-read transaction on a connection of its own. */
final class PostgresSnapshot implements Engine.Snapshot {
    private final Connection connection;

    /** Takes over the connection. */
    PostgresSnapshot(Connection connection) throws SQLException {
        this.connection = connection;
        try (Statement statement = connection.createStatement()) {
            connection.setAutoCommit(false);
            statement.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY; SELECT 1");
        } catch (SQLException e) {
            Sql.release(connection);
            throw e;
        }
    }

    @Override
    public Fetched<@Nullable Entry> get(List<Key> keys) {
        return Sql.orUnavailable(() -> Selects.byKeys(connection, new HashSet<>(keys)))
                .of(keys);
    }

    @Override
    public Fetched<Entry> scan(Range range, int limit) {
        return new Fetched<>(Stamps.UNKNOWN, Sql.orUnavailable(() -> Selects.byRange(connection, range, limit)));
    }

    @Override
    public void close() {
        Sql.release(connection);
    }
}
