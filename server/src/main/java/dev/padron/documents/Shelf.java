package dev.padron.documents;

import dev.padron.storage.Key;
import dev.padron.storage.Range;
import org.jspecify.annotations.Nullable;

/** A run of {@link Part}s of one sort, to be listed. */
public record Shelf<T>(Part<T> part, Key prefix, Range range) {
    public record Item<T>(String id, T value) {}

    /** The records whose ids come after the given one; all of them if it is null. */
    public Shelf<T> after(@Nullable String id) {
        return id == null ? this : new Shelf<>(part, prefix, range.after(prefix.text(id)));
    }
}
