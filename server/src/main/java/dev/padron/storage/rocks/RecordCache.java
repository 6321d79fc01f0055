package dev.padron.storage.rocks;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.padron.storage.Entry;
import dev.padron.storage.Key;
import dev.padron.storage.Table;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Small records, and their absence, kept on the heap. */
final class RecordCache {
    private final Cache<Key, Optional<Entry>> records;

    RecordCache(long maxBytes) {
        records = Caffeine.newBuilder()
                .maximumSize(maxBytes / 300)
                .executor(Runnable::run)
                .build();
    }

    static boolean holds(Key key) {
        return key.table() == Table.ACTIVITY || key.table() == Table.LOOKUPS;
    }

    @Nullable
    Entry get(Key key, Function<Key, @Nullable Entry> load) {
        return records.get(key, _ -> Optional.ofNullable(load.apply(key))).orElse(null);
    }

    void update(Key key, long version, byte @Nullable [] value) {
        records.put(key, value == null ? Optional.empty() : Optional.of(new Entry(key, version, value)));
    }
}
