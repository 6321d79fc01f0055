package dev.padron.json.binding;

import dev.padron.json.Json;
import dev.padron.problem.Problem;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.BooleanNode;
import tools.jackson.databind.node.LongNode;
import tools.jackson.databind.node.StringNode;

/** Reads one field of a record: from a JSON object, or from text as in a URL. */
public final class FieldReader {
    private final String name;
    private final Class<?> type;
    private final boolean required;
    private final boolean rejectsNull;
    private final ValueReaders.ValueReader reader;
    private final @Nullable Object defaultValue;

    public FieldReader(RecordField field) {
        name = field.name();
        type = JavaTypes.classOf(field.type());
        required = field.isRequired();
        rejectsNull = field.has(RejectNull.class);
        reader = ValueReaders.of(field.type(), field);
        Default fallback = field.get(Default.class);
        defaultValue = fallback == null ? null : reader.read(name, toJson(type, fallback.value()));
    }

    /** @param value null if the field is absent. A JSON null means the same, unless the field is {@link RejectNull} */
    public @Nullable Object read(String prefix, @Nullable JsonNode value) {
        if (value != null && !value.isNull()) {
            return reader.read(prefix.isEmpty() ? name : prefix + name, value);
        }
        if (required) {
            throw Problem.invalid(prefix + name + " is required");
        }
        if (value != null && rejectsNull) {
            throw Problem.invalid(prefix + name + " must not be null");
        }
        return defaultValue;
    }

    public @Nullable Object readText(@Nullable String text) {
        return read("", text == null ? null : toJson(type, text));
    }

    /**
     * Converts text from a URL to JSON. Text that is not valid for the type stays a string, which the reader then
     * rejects.
     */
    public static JsonNode toJson(Class<?> type, String text) {
        if (type == List.class) {
            return Json.strings(
                    text.isEmpty()
                            ? List.of()
                            : Stream.of(text.split(",")).map(String::strip).toList());
        }
        if ((type == boolean.class || type == Boolean.class) && text.matches("|1|true|0|false")) {
            return BooleanNode.valueOf(!text.equals("0") && !text.equals("false"));
        }
        if ((type == int.class || type == Integer.class || type == long.class) && text.matches("-?[0-9]{1,18}")) {
            return LongNode.valueOf(Long.parseLong(text));
        }
        return StringNode.valueOf(text);
    }
}
