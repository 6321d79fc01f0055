package dev.padron.json;

import dev.padron.problem.Problem;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.Base64;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Reads one JSON value as a given type. Each error names the value's path, and never quotes the value. */
public final class JsonValues {
    private JsonValues() {}

    public static ObjectNode body(JsonNode body) {
        if (body instanceof ObjectNode object) {
            return object;
        }
        throw Problem.invalid("the body must be a JSON object");
    }

    /** Rejects any field but these, so that a misspelled one isn't silently ignored. */
    public static void rejectUnknownFields(String prefix, ObjectNode object, List<String> known) {
        for (String name : object.propertyNames()) {
            if (!known.contains(name)) {
                throw unknownField(prefix + name, known);
            }
        }
    }

    public static Problem unknownField(String path, List<String> known) {
        String choices = known.isEmpty() ? "this call takes none" : "the fields are " + String.join(", ", known);
        return Problem.invalid(path + " is not a known field; " + choices);
    }

    public static String text(String path, JsonNode value) {
        require(value.isString(), path, " must be a string");
        return value.stringValue();
    }

    public static boolean flag(String path, JsonNode value) {
        require(value.isBoolean(), path, " must be true or false");
        return value.booleanValue();
    }

    public static long wholeNumber(String path, JsonNode value, long min, long max) {
        boolean fits = value.isIntegralNumber() && value.canConvertToLong();
        if (!fits || value.longValue() < min || value.longValue() > max) {
            throw Problem.invalid(path + " must be a whole number from " + min + " to " + max);
        }
        return value.longValue();
    }

    public static byte[] base64(String path, JsonNode value) {
        try {
            return Base64.getDecoder().decode(text(path, value));
        } catch (IllegalArgumentException e) {
            throw Problem.invalid(path + " must be standard base64");
        }
    }

    public static Instant time(String path, JsonNode value) {
        try {
            OffsetDateTime time = OffsetDateTime.parse(text(path, value));
            if (time.getYear() >= 0 && time.getYear() <= 9999) {
                return time.toInstant();
            }
        } catch (DateTimeException notATime) {
            // Reported below, like a year that is out of range.
        }
        throw Problem.invalid(path + " must be an RFC 3339 time, such as 2030-01-31T09:00:00Z");
    }

    public static ObjectNode object(String path, JsonNode value) {
        require(value.isObject(), path, " must be an object");
        return (ObjectNode) value;
    }

    public static ArrayNode list(String path, JsonNode value) {
        require(value.isArray(), path, " must be a list");
        return (ArrayNode) value;
    }

    private static void require(boolean condition, String path, String cause) {
        if (!condition) {
            throw Problem.invalid(path + cause);
        }
    }
}
