package dev.padron.documents.filter;

import static java.util.stream.Collectors.joining;

import dev.padron.json.SelectedFields;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * The path of a field, such as {@code addresses.postalCode}. As in SCIM, names match in any letter case, a path passes
 * through lists, and an object is compared by its {@code value} field, so {@code emails} means {@code emails.value}.
 */
public record FieldPath(List<String> names) {
    private static final String VALUE = "value";
    private static final String PRIMARY = "primary";

    /** The fields that hold identifiers, whose values are compared case-sensitively. */
    private static final List<String> CASE_EXACT = List.of("id", "externalId", "$ref", "organizations");

    public static FieldPath of(String... names) {
        return new FieldPath(List.of(names));
    }

    /** @param parameter the request parameter that held the text, for error messages */
    public static FieldPath parse(String parameter, String text) {
        FilterTokenizer tokens = new FilterTokenizer(parameter, text);
        FieldPath field = tokens.field();
        tokens.expectEnd();
        return field;
    }

    /** The parts of a document that these paths depend on. */
    public static SelectedFields treeOf(List<FieldPath> fields) {
        SelectedFields tree = new SelectedFields();
        for (FieldPath field : fields) {
            tree.add(field.names);
            // Any step may be a list, whose primary element comes first.
            for (int depth = 1; depth < field.names.size(); depth++) {
                List<String> primary = new ArrayList<>(field.names.subList(0, depth));
                primary.add(PRIMARY);
                tree.add(primary);
            }
        }
        return tree;
    }

    public FieldPath then(FieldPath inner) {
        return new FieldPath(Stream.concat(names.stream(), inner.names.stream()).toList());
    }

    public boolean startsWith(String name) {
        return names.getFirst().equalsIgnoreCase(name);
    }

    /** Whether both paths give the same values in every document. */
    public boolean sameAs(FieldPath other) {
        int length = significantNames();
        if (length != other.significantNames()) {
            return false;
        }
        for (int i = 0; i < length; i++) {
            if (!names.get(i).equalsIgnoreCase(other.names.get(i))) {
                return false;
            }
        }
        return true;
    }

    public boolean isCaseExact() {
        String last = names.get(significantNames() - 1);
        for (String name : CASE_EXACT) {
            if (name.equalsIgnoreCase(last)) {
                return true;
            }
        }
        return false;
    }

    /** The document's nodes at this path, without nulls. Lists are flattened, with their primary elements first. */
    public List<JsonNode> nodes(JsonNode document) {
        List<JsonNode> nodes = List.of(document);
        for (String name : names) {
            List<JsonNode> children = new ArrayList<>(1);
            for (JsonNode node : nodes) {
                addChildren(node, name, children);
            }
            nodes = children;
        }
        return nodes;
    }

    /** The document's strings, numbers and booleans at this path. */
    public List<JsonNode> scalars(JsonNode document) {
        List<JsonNode> scalars = new ArrayList<>(1);
        addScalars(nodes(document), scalars);
        return scalars;
    }

    /** The document's distinct values at this path. A sort uses the first. */
    public List<ComparableValue> values(JsonNode document) {
        return scalars(document).stream().map(this::valueOf).distinct().toList();
    }

    public ComparableValue valueOf(JsonNode scalar) {
        if (scalar.isString()) {
            String text = scalar.stringValue();
            return ComparableValue.text(isCaseExact() ? text : TextFolding.caseless(SortableTimestamps.inUtc(text)));
        }
        return scalar.isNumber()
                ? ComparableValue.number(scalar.decimalValue())
                : ComparableValue.bool(scalar.booleanValue());
    }

    String comparable(String text) {
        return isCaseExact() ? text : TextFolding.caseless(text);
    }

    /** The number of names, not counting trailing {@code value} names, which don't change the meaning. */
    private int significantNames() {
        int length = names.size();
        while (length > 1 && names.get(length - 1).equalsIgnoreCase(VALUE)) {
            length--;
        }
        return length;
    }

    private static void addScalars(List<JsonNode> nodes, List<JsonNode> scalars) {
        for (JsonNode node : nodes) {
            if (node.isObject()) {
                List<JsonNode> inner = new ArrayList<>();
                addChildren(node, VALUE, inner);
                addScalars(inner, scalars);
            } else {
                scalars.add(node);
            }
        }
    }

    private static void addChildren(JsonNode node, String name, List<JsonNode> children) {
        if (!node.isObject() && name.equalsIgnoreCase(VALUE)) {
            children.add(node);
        }
        for (Map.Entry<String, JsonNode> property : node.properties()) {
            if (property.getKey().equalsIgnoreCase(name)) {
                addFlattened(property.getValue(), children);
            }
        }
    }

    private static void addFlattened(JsonNode node, List<JsonNode> flattened) {
        if (node.isArray()) {
            addElements(node, true, flattened);
            addElements(node, false, flattened);
        } else if (!node.isNull()) {
            flattened.add(node);
        }
    }

    private static void addElements(JsonNode list, boolean primary, List<JsonNode> flattened) {
        for (int index = 0; index < list.size(); index++) {
            if (list.get(index).path(PRIMARY).booleanValue(false) == primary) {
                addFlattened(list.get(index), flattened);
            }
        }
    }

    /** The path in the syntax that {@link #parse} reads. */
    @Override
    public String toString() {
        return names.stream().map(FilterTokenizer::quoteIfNeeded).collect(joining("."));
    }
}
