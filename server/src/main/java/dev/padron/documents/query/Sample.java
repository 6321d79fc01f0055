package dev.padron.documents.query;

import dev.padron.documents.filter.FieldPath;
import dev.padron.documents.filter.Value;
import java.util.List;
import java.util.TreeMap;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.NullNode;

/** A value, with one of the ways in which documents spell it. The choice doesn't depend on which was read first. */
public record Sample(Value value, JsonNode spelling) {
    private static final Sample MISSING = new Sample(Value.MISSING, NullNode.getInstance());

    /** The distinct values of a field, in order; the missing value alone if it has none. */
    static List<Sample> all(FieldPath field, JsonNode subject) {
        TreeMap<Value, Sample> samples = new TreeMap<>();
        for (JsonNode scalar : field.scalars(subject)) {
            Value value = field.valueOf(scalar);
            samples.merge(value, new Sample(value, scalar), Sample::least);
        }
        return samples.isEmpty() ? List.of(MISSING) : List.copyOf(samples.values());
    }

    Sample least(Sample other) {
        int order = value.compareTo(other.value);
        if (order == 0) {
            order = spelling.asString("").compareTo(other.spelling.asString(""));
        }
        return order <= 0 ? this : other;
    }

    /** The missing value sorts last, yet is nobody's maximum. */
    Sample greatest(Sample other) {
        if (value.equals(other.value) || value.equals(Value.MISSING) || other.value.equals(Value.MISSING)) {
            return least(other);
        }
        return value.compareTo(other.value) > 0 ? this : other;
    }
}
