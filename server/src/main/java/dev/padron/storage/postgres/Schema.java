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
                WITH (fillfactor = 70, autovacuum_vacuum_scale_factor = 0.05)""";

    /** What is mostly read by key is then found in one page of index, at any size. */
    private static final String HASH = """
            CREATE INDEX padron_documents_hash ON padron_documents USING hash ((partition || key));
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

    /**
     * The condition that joins the table, as {@code stored}, to the keys in {@code wanted}. Given a plain equality of
     * partitions, a plan made for a few rows would read the whole primary key, and be kept as the table grew.
     */
    static String isWanted(Table table) {
        return table == Table.INDEXES
                ? "stored.partition = ANY (ARRAY[wanted.partition]) AND stored.key = wanted.key"
                : "stored.partition || stored.key = wanted.partition || wanted.key";
    }

    /** Creates all that is missing, or none of it. */
    static void establish(Connection connection) throws SQLException {
        if (exists(connection, "padron_activity_hash")) {
            return;
        }
        try {
            Sql.execute(connection, "BEGIN; SET LOCAL statement_timeout = 0; SET LOCAL lock_timeout = 0");
            if (!exists(connection, "padron_heads")) {
                createTables(connection);
            }
            Sql.execute(connection, HASH);
            Sql.execute(connection, "COMMIT");
        } catch (SQLException e) {
            if (!ALREADY_MADE.contains(String.valueOf(e.getSQLState()))) {
                throw e;
            }
            Sql.execute(connection, "ROLLBACK");
        }
    }

    private static void createTables(Connection connection) throws SQLException {
        Sql.execute(connection, CREATE);
        if (Citus.isInstalled(connection)) {
            Citus.distribute(connection);
        } else {
            Sql.execute(connection, "INSERT INTO padron_heads VALUES ('', 0, 0)");
        }
    }

    private static boolean exists(Connection connection, String relation) throws SQLException {
        return Sql.value(connection, Boolean.class, "SELECT to_regclass('" + relation + "') IS NOT NULL");
    }
}
