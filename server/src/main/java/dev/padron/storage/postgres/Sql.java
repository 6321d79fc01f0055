package dev.padron.storage.postgres;

import dev.padron.problem.Code;
import dev.padron.problem.Problem;
import java.sql.Connection;
import java.sql.SQLException;

/** Turns JDBC's failures into problems. The driver's messages may quote rows, so only the state's code is passed on. */
final class Sql {
    private Sql() {}

    interface Step<T> {
        T run() throws SQLException;
    }

    /** For a step that leaves nothing behind when it fails. */
    static <T> T orUnavailable(Step<T> step) {
        try {
            return step.run();
        } catch (SQLException e) {
            throw new Problem(Code.UNAVAILABLE, "the database is unavailable (SQL state " + e.getSQLState() + ")", e);
        }
    }

    /** For a step that commits. A lost connection doesn't say whether it did. */
    static <T> T orUnknown(Step<T> step) {
        try {
            return step.run();
        } catch (SQLException e) {
            throw new Problem(
                    Code.OUTCOME_UNKNOWN,
                    "the database didn't confirm the write (SQL state " + e.getSQLState() + ")",
                    e);
        }
    }

    /** Gives a connection back to its pool, which rolls back what is still open. */
    static void release(Connection connection) {
        try {
            connection.close();
        } catch (SQLException broken) {
            // The pool drops a broken connection, and the server rolls its transaction back.
        }
    }
}
