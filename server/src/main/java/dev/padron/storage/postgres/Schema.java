package dev.padron.storage.postgres;

import dev.padron.storage.Key;
import dev.padron.storage.Table;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;

/** Padron's tables. Activity has its own, with room in each page, so that a login's update touches no index. */
final class Schema {
    static final String RECORDS = "padron_records";
    static final String ACTIVITY = "padron_activity";

    private static final String COLUMNS =
            "(partition bytea, key bytea, version bigint NOT NULL, value bytea NOT NULL, PRIMARY KEY (partition, key))";

    private Schema() {}

    static String tableOf(Key key) {
        return key.table() == Table.ACTIVITY ? ACTIVITY : RECORDS;
    }

    static void create(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE IF NOT EXISTS " + RECORDS + COLUMNS);
            statement.execute("CREATE TABLE IF NOT EXISTS " + ACTIVITY + COLUMNS + " WITH (fillfactor = 70)");
            statement.execute("CREATE TABLE IF NOT EXISTS padron_head (id int PRIMARY KEY, stamp bigint NOT NULL)");
            statement.execute("INSERT INTO padron_head VALUES (0, 0) ON CONFLICT DO NOTHING");
        }
    }
}
