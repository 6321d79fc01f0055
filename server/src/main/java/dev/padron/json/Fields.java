package dev.padron.json;

import dev.padron.problem.Problem;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Reads the fields of a caller's JSON object. Each refusal names the field by its whole path, and never quotes its
 * value. A null counts as absent.
 */
public final class Fields {
    private final ObjectNode object;
    private final String prefix;

    private Fields(ObjectNode object, String prefix) {
        this.object = object;
        this.prefix = prefix;
    }

    public static Fields of(JsonNode body) {
        if (body instanceof ObjectNode object) {
            return new Fields(object, "");
        }
        throw Problem.invalid("the body must be a JSON object");
    }

    public ObjectNode json() {
        return object;
    }

    /** Refuses any other field, so that a misspelled one isn't silently ignored. */
    public Fields only(String... names) {
        List<String> known = List.of(names);
        for (String name : object.propertyNames()) {
            if (!known.contains(name)) {
                throw invalid(name, "is not a known field; the fields are " + String.join(", ", known));
            }
        }
        return this;
    }

    public boolean has(String name) {
        return object.hasNonNull(name);
    }

    public JsonNode value(String name) {
        JsonNode value = object.get(name);
        if (value == null || value.isNull()) {
            throw invalid(name, "is required");
        }
        return value;
    }

    public String text(String name) {
        return text(name, value(name));
    }

    public @Nullable String optionalText(String name) {
        return has(name) ? text(name) : null;
    }

    public boolean flag(String name) {
        JsonNode value = value(name);
        if (!value.isBoolean()) {
            throw invalid(name, "must be true or false");
        }
        return value.booleanValue();
    }

    public boolean flag(String name, boolean otherwise) {
        return has(name) ? flag(name) : otherwise;
    }

    public long wholeNumber(String name, long least, long most) {
        JsonNode value = value(name);
        boolean fits = value.isIntegralNumber() && value.canConvertToLong();
        if (!fits || value.longValue() < least || value.longValue() > most) {
            throw invalid(name, "must be a whole number from " + least + " to " + most);
        }
        return value.longValue();
    }

    public int integer(String name, int least, int most) {
        return (int) wholeNumber(name, least, most);
    }

    public int integer(String name, int least, int most, int otherwise) {
        return has(name) ? integer(name, least, most) : otherwise;
    }

    public byte[] base64(String name) {
        try {
            return Base64.getDecoder().decode(text(name));
        } catch (IllegalArgumentException e) {
            throw invalid(name, "must be standard base64");
        }
    }

    public Instant time(String name) {
        return parseTime(path(name), text(name));
    }

    public @Nullable Instant optionalTime(String name) {
        return has(name) ? time(name) : null;
    }

    public Span span(String name) {
        return Span.parse(path(name), text(name));
    }

    public @Nullable Span optionalSpan(String name) {
        return has(name) ? span(name) : null;
    }

    public Fields object(String name) {
        return object(name, value(name));
    }

    /** The objects of a list; none if the field is absent. */
    public List<Fields> objects(String name) {
        List<Fields> objects = new ArrayList<>();
        for (JsonNode element : elements(name)) {
            objects.add(object(name + "[" + objects.size() + "]", element));
        }
        return objects;
    }

    /** The strings of a list; none if the field is absent. */
    public List<String> texts(String name) {
        List<String> texts = new ArrayList<>();
        for (JsonNode element : elements(name)) {
            texts.add(text(name + "[" + texts.size() + "]", element));
        }
        return texts;
    }

    /** The field's name as the caller knows it: {@code emails[0].value}. */
    public String path(String name) {
        return prefix + name;
    }

    public Problem invalid(String name, String cause) {
        return Problem.invalid(path(name) + " " + cause);
    }

    public static Instant parseTime(String field, String text) {
        try {
            OffsetDateTime time = OffsetDateTime.parse(text);
            if (time.getYear() >= 0 && time.getYear() <= 9999) {
                return time.toInstant();
            }
        } catch (DateTimeException notATime) {
            // Refused below.
        }
        throw Problem.invalid(field + " must be an RFC 3339 time, such as 2030-01-31T09:00:00Z");
    }

    private Iterable<JsonNode> elements(String name) {
        if (!has(name)) {
            return List.of();
        }
        if (!value(name).isArray()) {
            throw invalid(name, "must be a list");
        }
        return value(name);
    }

    private String text(String name, JsonNode value) {
        if (!value.isString()) {
            throw invalid(name, "must be a string");
        }
        return value.stringValue();
    }

    private Fields object(String name, JsonNode value) {
        if (value instanceof ObjectNode nested) {
            return new Fields(nested, path(name) + ".");
        }
        throw invalid(name, "must be an object");
    }
}
