package dev.padron.documents.index;

import dev.padron.documents.Document;
import dev.padron.documents.KeyLayout;
import dev.padron.documents.filter.FieldPath;
import dev.padron.storage.Key;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import tools.jackson.databind.node.ObjectNode;

/**
 * A secondary index. An entry is a key with no value, so it can be written without a read.
 *
 * @param name unique across all kinds. Every key of the index starts with it
 * @param fields the body's fields that its entries depend on
 * @param values gives the encoded values under which a subject is indexed. Their byte order is the index's order, and none
 *     is a prefix of another
 * @param subject what is indexed of a document, given its parsed body. Beyond the body, it may use only the creation time
 */
public record Index(
        String name,
        List<FieldPath> fields,
        Function<ObjectNode, List<byte[]>> values,
        BiFunction<Document, ObjectNode, ObjectNode> subject) {
    /** An index of the body. */
    public Index(String name, List<FieldPath> fields, Function<ObjectNode, List<byte[]>> values) {
        this(name, fields, values, (_, body) -> body);
    }

    public static Index of(FieldIndex index) {
        return new Index(index.name(), index.fields(), index::values);
    }

    public Key prefix() {
        return KeyLayout.INDEXES.text(name);
    }

    public Set<Key> entries(Document document, ObjectNode body) {
        Key prefix = prefix();
        Set<Key> entries = new HashSet<>();
        values.apply(subject.apply(document, body))
                .forEach(value -> entries.add(document.path().appendTo(prefix.raw(value))));
        return entries;
    }
}
