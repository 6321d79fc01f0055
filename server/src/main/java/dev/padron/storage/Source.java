package dev.padron.storage;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where an engine's reads come from. Each call sees one durable state. */
public interface Source {
    Fetched<@Nullable Entry> get(List<Key> keys);

    Fetched<Entry> scan(Range range, int limit);

    /**
     * @param head the last stamp of the state that was read, or {@link Stamps#UNKNOWN}. Between two reads with the same
     *     head, only {@link Table#ACTIVITY} can have changed.
     */
    record Fetched<E extends @Nullable Entry>(long head, List<E> entries) {}
}
