package dev.padron.identity.users;

import dev.padron.documents.Document;
import dev.padron.documents.filter.FieldPath;
import dev.padron.documents.index.FieldIndex;
import dev.padron.documents.index.Index;
import dev.padron.documents.index.WordIndex;
import dev.padron.json.Json;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import tools.jackson.databind.node.ObjectNode;

/** The built-in indexes of users. Each index entry adds to the cost of every create and import. */
public final class UserIndexes {
    public static final WordIndex WORDS = new WordIndex(
            "users/words",
            List.of(
                    FieldPath.of("userName"),
                    FieldPath.of("emails"),
                    FieldPath.of("phoneNumbers"),
                    FieldPath.of("displayName"),
                    FieldPath.of("nickName"),
                    FieldPath.of("name"),
                    FieldPath.of("name", "formatted"),
                    FieldPath.of("name", "givenName"),
                    FieldPath.of("name", "middleName"),
                    FieldPath.of("name", "familyName")));

    public static final FieldIndex EXTERNAL_ID =
            new FieldIndex("users/externalId", List.of(FieldPath.of("externalId")), true);

    /** Its entries are mostly appended in key order, which makes them the cheapest kind to write. */
    public static final FieldIndex CREATED_AT =
            new FieldIndex("users/createdAt", List.of(FieldPath.of("createdAt")), false);

    static final Index WORD_ENTRIES = new Index(WORDS.name(), WORDS.fields(), WORDS::values);
    static final Index CREATED_AT_ENTRIES =
            new Index(CREATED_AT.name(), List.of(), CREATED_AT::values, (profile, _) -> createdAt(profile));
    static final List<Index> ALL = List.of(WORD_ENTRIES, CREATED_AT_ENTRIES, Index.of(EXTERNAL_ID));

    private UserIndexes() {}

    /** An imported time may be more precise than the millisecond that is stored. */
    private static ObjectNode createdAt(Document profile) {
        Instant stored = profile.created().truncatedTo(ChronoUnit.MILLIS);
        return Json.object().put("createdAt", Json.time(stored));
    }
}
