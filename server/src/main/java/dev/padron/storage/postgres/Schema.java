package dev.padron.storage.postgres;

import dev.padron.storage.Table;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Set;

/** Padron's tables. Each sort of record has its own, so that what a login reads is packed into few pages. */
final class Schema {
    /** Room in each page lets an update reuse dead space and touch no index, so what is rewritten doesn't bloat. */
    private static final String CREATE = """
            CREATE TABLE padron_pulse (slot int PRIMARY KEY, beat timestamptz NOT NULL)
                WITH (fillfactor = 10);
            CREATE TABLE padron_heads (partition bytea PRIMARY KEY, stamp bigint NOT NULL, timeline bigint NOT NULL)
                WITH (fillfactor = 10);
            CREATE TABLE padron_documents
                (partition bytea, key bytea, version bigint NOT NULL, value bytea NOT NULL, PRIMARY KEY (partition, key));
            CREATE TABLE padron_indexes (LIKE padron_documents INCLUDING ALL);
            CREATE TABLE padron_lookups (LIKE padron_documents INCLUDING ALL);
            CREATE TABLE padron_activity (LIKE padron_documents INCLUDING ALL)
                WITH (fillfactor = 70, autovacuum_vacuum_scale_factor = 0.05);
            CREATE INDEX padron_lookups_hash ON padron_lookups USING hash ((partition || key));
            CREATE INDEX padron_activity_hash ON padron_activity USING hash ((partition || key))""";

    /** What the slower of two nodes is told when both create a table. */
    private static final Set<String> ALREADY_MADE = Set.of("23505", "42P07", "42710");

    private Schema() {}

    static String nameOf(Table table) {
        return switch (table) {
            case ACTIVITY -> "padron_activity";
            case DOCUMENTS -> "padron_documents";
            case INDEXES -> "padron_indexes";
            case LOOKUPS -> "padron_lookups";
        };
    }

    /** What {@link Rows#entry} reads, from the table under the name {@code stored}. Only activity is ever swapped. */
    static String columnsOf(Table table) {
        return "stored.partition, stored.key, stored.version, stored.value, "
                + (table == Table.ACTIVITY ? "stored.ctid" : "NULL::tid");
    }

    /** Whether the table has a hash index on its whole keys, which finds a row in one page, at any size. */
    static boolean isHashed(Table table) {
        return table == Table.ACTIVITY || table == Table.LOOKUPS;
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
