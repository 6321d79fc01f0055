package dev.padron.migration;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an import did with one record.
 *
 * @param cause why it was rejected
 * @param claims in a dry run, what a created record would hold, since no later batch can see that in the store
 */
public record Outcome(Result result, @Nullable String cause, List<String> claims) {
    public enum Result {
        CREATED,
        UPDATED,
        /** The same record was imported before. */
        UNCHANGED,
        /** Another version was imported before, and no update was asked for. */
        OUTDATED,
        /** What is stored was made or changed here, and stays. */
        KEPT,
        /** It was deleted here, and stays so. */
        DELETED,
        REJECTED
    }

    static Outcome of(Result result) {
        return new Outcome(result, null, List.of());
    }
}
