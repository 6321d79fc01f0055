package dev.padron.json.binding;

import dev.padron.json.Json;
import dev.padron.json.JsonValues;
import dev.padron.problem.Problem;
import java.lang.reflect.Constructor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Reads a JSON object into a record. It rejects unknown fields, and each error names the field by its full path without
 * quoting its value. A record's constructor may add checks, by throwing a problem whose message starts with the field's
 * name.
 */
public final class RecordReader<T> {
    private static final ClassValue<RecordReader<?>> READERS = new ClassValue<>() {
        @Override
        protected RecordReader<?> computeValue(Class<?> type) {
            return new RecordReader<>(type, _ -> true);
        }
    };

    private final Constructor<T> constructor;
    private final List<String> names = new ArrayList<>();
    private final List<Member> members = new ArrayList<>();
    private final Map<String, Member> membersByName = new HashMap<>();
    private int otherFieldsIndex = -1;

    private record Member(int index, FieldReader reader) {}

    /** @param isInJson chooses the components to read. The caller fills in the others */
    public RecordReader(Class<T> type, Predicate<RecordField> isInJson) {
        List<RecordField> fields = RecordField.of(type);
        Class<?>[] parameters =
                fields.stream().map(field -> field.component().getType()).toArray(Class<?>[]::new);
        constructor = Reflection.invoke(() -> type.getDeclaredConstructor(parameters));
        constructor.setAccessible(true);
        for (int index = 0; index < fields.size(); index++) {
            RecordField field = fields.get(index);
            if (field.has(OtherFields.class)) {
                otherFieldsIndex = index;
            } else if (isInJson.test(field)) {
                names.add(field.name());
                members.add(new Member(index, new FieldReader(field)));
                membersByName.put(field.name(), members.getLast());
            }
        }
    }

    @SuppressWarnings("unchecked")
    public static <T> RecordReader<T> of(Class<T> type) {
        return (RecordReader<T>) READERS.get(type);
    }

    public T read(JsonNode json) {
        return read("", JsonValues.body(json));
    }

    /** @param prefix the object's path followed by a dot, or empty at the top level */
    public T read(String prefix, ObjectNode object) {
        @Nullable Object[] values = newValues();
        readInto(values, prefix, object);
        try {
            return construct(values);
        } catch (Problem problem) {
            throw new Problem(problem.code(), prefix + problem.detail());
        }
    }

    /** An empty array for the constructor's arguments. */
    public @Nullable Object[] newValues() {
        return new Object[constructor.getParameterCount()];
    }

    public void readInto(@Nullable Object[] values, String prefix, ObjectNode object) {
        ObjectNode known = object;
        if (otherFieldsIndex >= 0) {
            known = Json.object();
            values[otherFieldsIndex] = separate(object, known);
        }
        // A request sends few of its record's fields, so each that it sends is looked up, and not the other way round.
        @Nullable JsonNode[] sent = new JsonNode[values.length];
        for (Map.Entry<String, JsonNode> field : known.properties()) {
            Member member = membersByName.get(field.getKey());
            if (member == null) {
                throw JsonValues.unknownField(prefix + field.getKey(), names);
            }
            sent[member.index] = field.getValue();
        }
        for (Member member : members) {
            values[member.index] = member.reader.read(prefix, sent[member.index]);
        }
    }

    public T construct(@Nullable Object[] values) {
        return Reflection.invoke(() -> constructor.newInstance(values));
    }

    /** Puts the record's own fields into {@code known} under their declared names, and returns the other fields. */
    private ObjectNode separate(ObjectNode object, ObjectNode known) {
        ObjectNode others = Json.object();
        object.forEachEntry((name, value) -> {
            String declaredName = declaredNameOf(name);
            if (declaredName == null) {
                others.set(name, value);
            } else if (known.replace(declaredName, value) != null) {
                throw Problem.invalid(declaredName + " is given twice");
            }
        });
        return others;
    }

    private @Nullable String declaredNameOf(String sent) {
        for (String name : names) {
            if (name.equalsIgnoreCase(sent)) {
                return name;
            }
        }
        return null;
    }
}
