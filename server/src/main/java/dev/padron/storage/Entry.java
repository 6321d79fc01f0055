package dev.padron.storage;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A stored record. Its version changes whenever it is written. */
public record Entry(Key key, long version, byte[] value) {
    public static long versionOf(@Nullable Entry entry) {
        return entry == null ? Stamps.ABSENT : entry.version;
    }

    static long bytesOf(List<? extends @Nullable Entry> entries) {
        long bytes = 0;
        for (Entry entry : entries) {
            bytes += entry == null ? 0 : entry.value.length;
        }
        return bytes;
    }
}
