package dev.padron.transfer.formats;

import dev.padron.json.Json;
import dev.padron.problem.Problem;
import dev.padron.transfer.files.Join;
import dev.padron.transfer.files.JsonFile;
import dev.padron.transfer.files.Row;
import dev.padron.transfer.files.TextFile;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The JSON of {@code cbexport}, where a user is split over documents with keys such as {@code login-info::lily}. */
final class Couchbase {
    private static final String SEPARATOR = "::";

    private final Reading reading;

    Couchbase(Reading reading) {
        this.reading = reading;
    }

    static boolean isPart(ObjectNode document, ReadOptions options) {
        return document.has("doc-type") || key(document, options).contains(SEPARATOR);
    }

    void read(List<TextFile> files) {
        try (Join join = new Join(files)) {
            for (TextFile file : files) {
                new JsonFile(reading.begin(file)).rows(row -> {
                    if (row.map(this::requireKey) instanceof Row.Bad bad) {
                        reading.sink().accept(ReadOptions.USERS, bad);
                    } else if (row instanceof Row.Good part) {
                        join.add(userId(part.fields()), part);
                    }
                });
            }
            join.groups(
                    parts -> reading.user(Row.of(parts.getFirst().place(), () -> merge(parts)), Couchbase::untangle));
        }
    }

    private ObjectNode requireKey(ObjectNode document) {
        if (key(document, reading.options()).isEmpty()) {
            throw Problem.invalid("the document has no key; export with --include-key NAME, and give --id-field NAME");
        }
        return document;
    }

    /** A field on which the parts disagree is kept under the later part's prefix. */
    private ObjectNode merge(List<Row.Good> parts) {
        String keyField = keyField(parts.getFirst().fields(), reading.options());
        ObjectNode user = Json.object();
        for (Row.Good part : parts) {
            String prefix = key(part.fields(), reading.options()).split(SEPARATOR, 2)[0];
            for (Map.Entry<String, JsonNode> field : part.fields().properties()) {
                String name = field.getKey();
                JsonNode earlier = user.putIfAbsent(name, field.getValue());
                if (earlier == null
                        || earlier.equals(field.getValue())
                        || name.equals(keyField)
                        || name.equals("doc-type")) {
                    continue;
                }
                if (Field.called(name) != null) {
                    throw Problem.invalid("the parts of this user disagree on " + name + "; see " + part.place());
                }
                DottedPaths.put(user, prefix + "." + name, field.getValue());
            }
        }
        user.remove(List.of(keyField, "doc-type"));
        String idField = reading.options().idField();
        return user.put(
                idField == null ? "id" : idField, userId(parts.getFirst().fields()));
    }

    /** With no schema, an email in a list is as often under {@code address} as under {@code value}. */
    private static ObjectNode untangle(ObjectNode user) {
        for (JsonNode email : user.path("emails")) {
            if (email instanceof ObjectNode object && !object.has("value") && object.has("address")) {
                object.set("value", object.remove("address"));
            }
        }
        return user;
    }

    private String userId(ObjectNode document) {
        String key = key(document, reading.options());
        int separator = key.indexOf(SEPARATOR);
        return separator < 0 ? key : key.substring(separator + SEPARATOR.length());
    }

    private static String key(ObjectNode document, ReadOptions options) {
        return document.path(keyField(document, options)).stringValue("");
    }

    private static String keyField(ObjectNode document, ReadOptions options) {
        if (options.idField() != null) {
            return DottedPaths.nameIn(document, options.idField());
        }
        return Stream.of("key", "cbkey", "_id", "id")
                .filter(document::has)
                .findFirst()
                .orElse("id");
    }
}
