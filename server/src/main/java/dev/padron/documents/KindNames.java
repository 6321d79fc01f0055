package dev.padron.documents;

import dev.padron.storage.Key;
import dev.padron.storage.Range;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the kinds in use, though none need be declared. Each costs one seek, however many documents it has. */
public final class KindNames {
    private KindNames() {}

    /** The kinds that have a document or a declaration, in order, from just after the given one. */
    public static Stream<String> after(View view, @Nullable String kind) {
        return Stream.iterate(next(view, kind), Objects::nonNull, last -> next(view, last))
                .map(Objects::requireNonNull);
    }

    private static @Nullable String next(View view, @Nullable String kind) {
        Key lists = Layout.KIND_LISTS;
        Range later = Range.between(kind == null ? lists : lists.text(kind).pastPrefix(), lists.pastPrefix());
        Stream<String> stored = view.storage().scan(later, 1).stream()
                .map(entry -> entry.key().after(lists).text());
        Stream<String> declared =
                view.list(Declaration.all().after(kind)).limit(1).map(Shelf.Item::id);
        return Stream.concat(stored, declared).min(String::compareTo).orElse(null);
    }
}
