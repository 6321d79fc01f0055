package dev.padron.documents;

import dev.padron.documents.Declared.State;
import dev.padron.documents.Declared.Wanted;
import dev.padron.documents.filter.FieldPath;
import dev.padron.documents.index.FieldIndex;
import dev.padron.documents.schema.DocumentSchema;
import dev.padron.json.Fields;
import dev.padron.json.Json;
import dev.padron.json.Span;
import dev.padron.problem.Problem;
import dev.padron.storage.Range;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** A kind as a caller writes it. Applying one keeps what already exists, builds what is new and drops the rest. */
public record Definition(
        List<Wanted> wanted,
        @Nullable DocumentSchema schema,
        @Nullable Span history) {
    private static final int MAX_INDEXES = 16;
    private static final int MAX_UNIQUE = 8;
    private static final int MAX_FIELD_CHARS = 500;
    private static final Pattern UNIQUE_NAME = Pattern.compile("[A-Za-z][A-Za-z0-9_-]{0,63}");

    /** Ignores what a read adds, so that its answer can be sent back. */
    public static Definition read(Fields body) {
        body.only("indexes", "unique", "schema", "history", "state", "builds", "failures");
        List<Wanted> wanted = new ArrayList<>();
        if (body.has("indexes")) {
            readIndexes(body, wanted);
        }
        if (body.has("unique")) {
            readUnique(body.object("unique"), wanted);
        }
        return new Definition(
                wanted,
                body.has("schema") ? DocumentSchema.admit(body.value("schema")) : null,
                body.optionalSpan("history"));
    }

    /** What {@link #read} would read back. */
    public static ObjectNode write(Declaration declaration) {
        ObjectNode json = Json.object();
        ArrayNode indexes = json.putArray("indexes");
        ObjectNode unique = json.putObject("unique");
        for (Declared declared : declaration.declared()) {
            if (declared.uniqueName() == null) {
                indexes.add(Json.strings(declared.fields()));
            } else {
                unique.put(declared.uniqueName(), declared.fields().getFirst());
            }
        }
        if (declaration.schema() != null) {
            json.set("schema", declaration.schema().deepCopy());
        }
        if (declaration.history() != null) {
            json.put("history", declaration.history().keepFor());
        }
        return json;
    }

    /** Whatever had failed is built again. */
    public Declaration apply(Edit edit, String kind) {
        Declaration.Stored before = edit.declaration(kind).stored();
        int nextId = before.nextId();
        List<Declared> after = new ArrayList<>();
        for (Wanted one : wanted) {
            Declared kept = before.declared().stream()
                    .filter(old -> old.state() != State.FAILED && old.wanted().sameAs(one))
                    .findFirst()
                    .orElse(null);
            after.add(kept == null ? start(edit, kind, nextId++, one) : kept);
        }
        before.declared().stream()
                .filter(old -> !after.contains(old))
                .forEach(old -> Builds.scheduleDrop(edit, kind, old));
        Declaration declaration = new Declaration(new Declaration.Stored(
                kind,
                after,
                nextId,
                schema == null ? null : schema.source().toString(),
                History.Policy.declared(before.history(), history, edit.now())));
        edit.configure(Declaration.slot(kind), declaration);
        edit.announce("kind-changed", "kinds/" + kind);
        return declaration;
    }

    private static Declared start(Edit edit, String kind, int id, Wanted wanted) {
        // Asked of the first key alone, so that writes to a kind that has documents don't undo this transaction.
        boolean isEmpty = edit.storage()
                .scan(Range.startingWith(Layout.KIND_LISTS.text(kind)), 1)
                .isEmpty();
        Declared declared = Declared.start(id, wanted, isEmpty ? State.READY : State.BUILDING);
        if (!isEmpty) {
            Builds.scheduleBuild(edit, kind, declared);
        }
        return declared;
    }

    private static void readIndexes(Fields body, List<Wanted> wanted) {
        JsonNode indexes = body.value("indexes");
        if (!indexes.isArray() || indexes.size() > MAX_INDEXES) {
            throw body.invalid("indexes", "must be a list of up to " + MAX_INDEXES + " lists of fields");
        }
        for (JsonNode fields : indexes) {
            String place = "indexes[" + wanted.size() + "]";
            if (!fields.isArray() || fields.isEmpty() || fields.size() > FieldIndex.MAX_FIELDS) {
                throw body.invalid(place, "must be a list of 1 to " + FieldIndex.MAX_FIELDS + " fields");
            }
            Wanted index = new Wanted(
                    null, fields.valueStream().map(name -> field(place, name)).toList());
            if (wanted.stream().anyMatch(index::sameAs)) {
                throw body.invalid(place, "repeats an earlier index");
            }
            wanted.add(index);
        }
    }

    private static void readUnique(Fields unique, List<Wanted> wanted) {
        if (unique.json().size() > MAX_UNIQUE) {
            throw Problem.invalid("unique may have up to " + MAX_UNIQUE + " fields");
        }
        for (String name : unique.json().propertyNames()) {
            if (!UNIQUE_NAME.matcher(name).matches()) {
                throw Problem.invalid("a name in unique must be a letter followed by up to 63 letters, digits, _ or -");
            }
            wanted.add(new Wanted(name, List.of(field(unique.path(name), unique.value(name)))));
        }
    }

    private static FieldPath field(String place, JsonNode name) {
        if (!name.isString() || name.stringValue().length() > MAX_FIELD_CHARS) {
            throw Problem.invalid(place + " must name a field in a string of up to " + MAX_FIELD_CHARS + " characters");
        }
        if (name.stringValue().startsWith("-")) {
            throw Problem.invalid(place + " takes no direction; an index serves both");
        }
        return FieldPath.parse(place, name.stringValue());
    }
}
