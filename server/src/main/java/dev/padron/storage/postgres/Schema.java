package dev.padron.storage.postgres;

import dev.padron.storage.Key;
import dev.padron.storage.Table;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Set;

/** Padron's tables. */
final class Schema {
    static final String RECORDS = "padron_records";
    static final String ACTIVITY = "padron_activity";

    /** Activity leaves room in each page, so that a login's update reuses dead space and touches no index. */
    private static final String CREATE = """
            CREATE TABLE padron_pulse (slot int PRIMARY KEY, beat timestamptz NOT NULL)
                WITH (fillfactor = 10);
            CREATE TABLE padron_heads (partition bytea PRIMARY KEY, stamp bigint NOT NULL, timeline bigint NOT NULL)
                WITH (fillfactor = 10);
            CREATE TABLE IF NOT EXISTS padron_records
                (partition bytea, key bytea, version bigint NOT NULL, value bytea NOT NULL, PRIMARY KEY (partition, key));
            CREATE TABLE IF NOT EXISTS padron_activity
                (partition bytea, key bytea, version bigint NOT NULL, value bytea NOT NULL, PRIMARY KEY (partition, key))
                WITH (fillfactor = 70, autovacuum_vacuum_scale_factor = 0.05)""";

    /** What the slower of two nodes is told when both create a table. */
    private static final Set<String> ALREADY_MADE = Set.of("23505", "42P07", "42710");

    private Schema() {}

    static String tableOf(Key key) {
        return key.table() == Table.ACTIVITY ? ACTIVITY : RECORDS;
    }

    /** Creates all of the tables or none, unless they are there. */
    static void establish(Connection connection) throws SQLException {
        if (Sql.value(connection, Boolean.class, "SELECT to_regclass('padron_heads') IS NOT NULL")) {
            return;
        }
        try {
            Sql.execute(connection, "BEGIN; SET LOCAL statement_timeout = 0; SET LOCAL lock_timeout = 0; " + CREATE);
            if (Citus.isInstalled(connection)) {
                Citus.distribute(connection);
            } else {
                Sql.execute(connection, "INSERT INTO padron_heads VALUES ('', 0, 0)");
            }
            Sql.execute(connection, "COMMIT");
        } catch (SQLException e) {
            if (!ALREADY_MADE.contains(String.valueOf(e.getSQLState()))) {
                throw e;
            }
            Sql.execute(connection, "ROLLBACK");
        }
    }
}
