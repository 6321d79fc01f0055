package dev.padron.storage.postgres;

import dev.padron.storage.Engine;
import dev.padron.storage.Engine.Write;
import dev.padron.storage.Entry;
import dev.padron.storage.Key;
import dev.padron.storage.Range;
import dev.padron.storage.Table;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** One SQL transaction that holds the head row, which puts all nodes' batches in one order. */
final class PostgresCommit implements Engine.Commit {
    private static final String LOCK_HEAD = "UPDATE padron_head SET stamp = stamp RETURNING stamp";

    /** Swaps don't wait for the head, so the activity that a commit depends on needs locks of its own. */
    private static final String LOCK_ACTIVITY = """
            UPDATE padron_activity AS stored SET version = stored.version
              FROM unnest(?::bytea[], ?::bytea[]) AS wanted (partition, key)
             WHERE stored.partition = wanted.partition AND stored.key = wanted.key""";

    private static final String PUT = """
            INSERT INTO %s SELECT * FROM unnest(?::bytea[], ?::bytea[], ?::bigint[], ?::bytea[])
                ON CONFLICT (partition, key) DO UPDATE SET version = excluded.version, value = excluded.value""";

    private static final String DELETE = """
            DELETE FROM %s AS stored USING unnest(?::bytea[], ?::bytea[]) AS gone (partition, key)
             WHERE stored.partition = gone.partition AND stored.key = gone.key""";

    private final Connection connection;
    private final long head;

    /** Takes over the connection. */
    PostgresCommit(Connection connection) throws SQLException {
        this.connection = connection;
        try {
            connection.setAutoCommit(false);
            try (PreparedStatement lock = connection.prepareStatement(LOCK_HEAD);
                    ResultSet row = lock.executeQuery()) {
                row.next();
                head = row.getLong(1);
            }
        } catch (SQLException e) {
            Sql.release(connection);
            throw e;
        }
    }

    @Override
    public long head() {
        return head;
    }

    @Override
    public long[] versions(List<Key> keys) {
        if (keys.isEmpty()) {
            return new long[0];
        }
        return Sql.orUnavailable(() -> {
            update(
                    LOCK_ACTIVITY,
                    keys.stream()
                            .filter(key -> key.table() == Table.ACTIVITY)
                            .sorted()
                            .toList());
            Map<Key, Entry> stored = Selects.byKeys(connection, keys).entries();
            return keys.stream()
                    .mapToLong(key -> Entry.versionOf(stored.get(key)))
                    .toArray();
        });
    }

    @Override
    public List<Entry> scan(Range range, int limit) {
        return Sql.orUnavailable(() -> Selects.byRange(connection, range, limit));
    }

    @Override
    public void apply(long newHead, Map<Key, Write> writes) {
        Sql.orUnavailable(() -> {
            write(Schema.RECORDS, writes);
            write(Schema.ACTIVITY, writes);
            try (PreparedStatement advance = connection.prepareStatement("UPDATE padron_head SET stamp = ?")) {
                advance.setLong(1, newHead);
                return advance.executeUpdate();
            }
        });
        Sql.orUnknown(() -> {
            connection.commit();
            return true;
        });
    }

    private void write(String table, Map<Key, Write> writes) throws SQLException {
        List<Entry> puts = new ArrayList<>();
        List<Key> deletes = new ArrayList<>();
        new TreeMap<>(writes).forEach((key, write) -> {
            if (!Schema.tableOf(key).equals(table)) {
                return;
            }
            if (write.value() == null) {
                deletes.add(key);
            } else {
                puts.add(new Entry(key, write.version(), write.value()));
            }
        });
        update(DELETE.formatted(table), deletes);
        if (!puts.isEmpty()) {
            try (PreparedStatement put = connection.prepareStatement(PUT.formatted(table))) {
                Rows.bindEntries(put, puts);
                put.executeUpdate();
            }
        }
    }

    private void update(String sql, List<Key> keys) throws SQLException {
        if (!keys.isEmpty()) {
            try (PreparedStatement statement = connection.prepareStatement(sql)) {
                Rows.bindKeys(statement, 1, keys);
                statement.executeUpdate();
            }
        }
    }

    @Override
    public void close() {
        Sql.release(connection);
    }
}
