package dev.padron.storage;

import org.jspecify.annotations.Nullable;

/** A stored record. Its version changes whenever it is written. */
public record Entry(Key key, long version, byte[] value) {
    public static long versionOf(@Nullable Entry entry) {
        return entry == null ? Stamps.ABSENT : entry.version;
    }
}
