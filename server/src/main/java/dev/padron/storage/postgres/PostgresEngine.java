package dev.padron.storage.postgres;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import dev.padron.problem.Code;
import dev.padron.problem.Problem;
import dev.padron.storage.Batcher;
import dev.padron.storage.Consistency;
import dev.padron.storage.Entry;
import dev.padron.storage.Key;
import dev.padron.storage.Range;
import dev.padron.storage.SharedEngine;
import dev.padron.storage.Source;
import dev.padron.storage.Stamps;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** PostgreSQL as an engine. Concurrent reads share a statement, and so do concurrent swaps. */
public final class PostgresEngine implements SharedEngine, Source {
    private static final int MAX_KEYS_TOGETHER = 2_000;

    private static final String SWAP = """
            UPDATE padron_activity AS stored SET version = swap.version, value = swap.value
              FROM unnest(?::bytea[], ?::bytea[], ?::bigint[], ?::bytea[], ?::bigint[])
                   AS swap (partition, key, version, value, expected)
             WHERE stored.partition = swap.partition AND stored.key = swap.key AND stored.version = swap.expected
            RETURNING stored.version""";

    private final HikariDataSource pool;
    private final Batcher<List<Key>, Fetched<@Nullable Entry>> reads;

    public PostgresEngine(DatabaseUrl url) {
        HikariConfig config = new HikariConfig();
        config.setJdbcUrl(url.jdbcUrl());
        config.setUsername(url.user());
        config.setPassword(url.password());
        config.setMinimumIdle(0);
        config.setConnectionTimeout(2_000);
        config.setInitializationFailTimeout(-1);
        config.addDataSourceProperty("logServerErrorDetail", "false");
        // Every statement goes by the primary key, and a plan made while a table was small must not say otherwise.
        config.setConnectionInitSql("SET enable_seqscan = off; SET enable_hashjoin = off; SET enable_mergejoin = off; "
                + "SET jit = off; SET plan_cache_mode = force_generic_plan");
        pool = new HikariDataSource(config);
        try (Connection connection = pool.getConnection()) {
            Schema.create(connection);
        } catch (SQLException e) {
            pool.close();
            Throwable cause = e.getCause() == null ? e : e.getCause();
            throw new Problem(Code.UNAVAILABLE, "can't open " + url + ": " + cause.getMessage(), e);
        }
        reads = new Batcher<>("padron-read", 1, List::size, MAX_KEYS_TOGETHER, this::readTogether);
    }

    @Override
    public String name() {
        return "postgresql";
    }

    @Override
    public Source latest(Consistency consistency) {
        return this;
    }

    @Override
    public Fetched<@Nullable Entry> get(List<Key> keys) {
        return reads.call(keys);
    }

    private List<Fetched<@Nullable Entry>> readTogether(List<List<Key>> requests) {
        Set<Key> keys = new HashSet<>();
        requests.forEach(keys::addAll);
        Selects.Found found = Sql.orUnavailable(() -> {
            try (Connection connection = pool.getConnection()) {
                return Selects.byKeys(connection, keys);
            }
        });
        return requests.stream().map(found::of).toList();
    }

    @Override
    public Fetched<Entry> scan(Range range, int limit) {
        return Sql.orUnavailable(() -> {
            try (Connection connection = pool.getConnection()) {
                return new Fetched<>(Stamps.UNKNOWN, Selects.byRange(connection, range, limit));
            }
        });
    }

    @Override
    public Snapshot snapshot(Consistency consistency) {
        return Sql.orUnavailable(() -> new PostgresSnapshot(pool.getConnection()));
    }

    @Override
    public Commit begin() {
        return Sql.orUnavailable(() -> new PostgresCommit(pool.getConnection()));
    }

    @Override
    public List<Boolean> swap(List<Swap> swaps) {
        Connection connection = Sql.orUnavailable(pool::getConnection);
        try {
            Set<Long> written = Sql.orUnknown(() -> swap(connection, swaps));
            return swaps.stream()
                    .map(swap -> written.contains(swap.replacement().version()))
                    .toList();
        } finally {
            Sql.release(connection);
        }
    }

    /** Returns the versions that were written. Of two swaps of one record, an UPDATE applies only one. */
    private static Set<Long> swap(Connection connection, List<Swap> swaps) throws SQLException {
        // All nodes lock rows in key order, so that they don't deadlock.
        List<Swap> sorted = swaps.stream()
                .sorted(Comparator.comparing(swap -> swap.replacement().key()))
                .toList();
        try (PreparedStatement update = connection.prepareStatement(SWAP)) {
            Rows.bindEntries(update, sorted.stream().map(Swap::replacement).toList());
            update.setObject(5, sorted.stream().mapToLong(Swap::expectedVersion).toArray());
            Set<Long> written = new HashSet<>();
            try (ResultSet row = update.executeQuery()) {
                while (row.next()) {
                    written.add(row.getLong(1));
                }
            }
            return written;
        }
    }

    @Override
    public void close() {
        reads.close();
        pool.close();
    }
}
