package dev.padron.documents.index;

import dev.padron.documents.filter.ComparableValue;
import dev.padron.documents.filter.FieldPath;
import dev.padron.problem.Problem;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;

/**
 * An index on one or more fields. It has an entry for each combination of a document's values in those fields.
 *
 * @param sparse whether documents that lack a field are left out. Such an index serves only queries that require a
 *     value
 */
public record FieldIndex(String name, List<FieldPath> fields, boolean sparse) {
    public static final int MAX_FIELDS = 4;
    private static final int MAX_ENTRIES = 1_000;

    /** The first byte of a marker entry. It sorts before the first byte of any value. */
    private static final byte MARKER = '*';

    /**
     * The marker entry for a document that has several values in a column. Such a document may match {@code gt 5} with
     * one value and {@code lt 3} with another, and be sorted by a third. So a query that finds a marker must read more
     * of the index.
     */
    public static byte[] multiValueMarker(int column) {
        return new byte[] {MARKER, (byte) ('0' + column)};
    }

    /** The first position after all marker entries. */
    public static byte[] afterMarkers() {
        return new byte[] {MARKER + 1};
    }

    public List<byte[]> values(JsonNode body) {
        List<byte[]> entries = new ArrayList<>();
        List<byte[]> combinations = List.of(new byte[0]);
        for (int column = 0; column < fields.size(); column++) {
            List<ComparableValue> values = fields.get(column).values(body);
            if (values.isEmpty() && sparse) {
                return List.of();
            }
            if (values.size() > 1) {
                entries.add(multiValueMarker(column));
            }
            combinations = extend(combinations, values.isEmpty() ? List.of(ComparableValue.MISSING) : values);
        }
        entries.addAll(combinations);
        return entries;
    }

    private List<byte[]> extend(List<byte[]> prefixes, List<ComparableValue> values) {
        if (prefixes.size() * values.size() > MAX_ENTRIES) {
            throw Problem.tooLarge("the document has more than " + MAX_ENTRIES + " entries in the index " + fields);
        }
        List<byte[]> extended = new ArrayList<>();
        for (byte[] prefix : prefixes) {
            values.forEach(value -> extended.add(concat(prefix, IndexValueEncoding.truncate(value))));
        }
        return extended;
    }

    private static byte[] concat(byte[] prefix, byte[] suffix) {
        return ByteBuffer.allocate(prefix.length + suffix.length)
                .put(prefix)
                .put(suffix)
                .array();
    }
}
