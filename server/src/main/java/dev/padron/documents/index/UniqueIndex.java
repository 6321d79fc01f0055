package dev.padron.documents.index;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.padron.documents.DocumentPath;
import dev.padron.documents.KeyLayout;
import dev.padron.documents.WriteTransaction;
import dev.padron.documents.filter.FieldPath;
import dev.padron.storage.Key;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import tools.jackson.databind.node.ObjectNode;

/**
 * An index in which each value belongs to at most one document. A document claims and releases its values in the same
 * commit that writes it.
 *
 * @param fields the body's fields that its values and aliases depend on
 * @param values gives a body's normalised values, each mapped to the field that it came from
 * @param aliases gives other spellings that also lead to the document and are also unique. Documents stored before
 *     aliases existed may share one. Then only one of them holds it, and the others can still be edited
 */
public record UniqueIndex(
        String kind,
        String name,
        List<FieldPath> fields,
        Function<ObjectNode, Map<String, String>> values,
        Function<ObjectNode, Map<String, String>> aliases) {
    enum ClaimResult {
        /** The value was free, and the claim has been written. */
        CLAIMED,
        /** The same document already held the value. */
        ALREADY_HELD,
        /** Another document holds the value. */
        TAKEN
    }

    public UniqueIndex(
            String kind, String name, List<FieldPath> fields, Function<ObjectNode, Map<String, String>> values) {
        this(kind, name, fields, values, _ -> Map.of());
    }

    /** All that the body claims: its values and its aliases. */
    public Map<String, String> claims(ObjectNode body) {
        Map<String, String> claims = new LinkedHashMap<>(values.apply(body));
        claims.putAll(aliases.apply(body));
        return claims;
    }

    /**
     * Claims the value for the document at the path, unless another document holds it. A document that has expired or
     * is being erased loses its claim, even if it has not been deleted yet.
     */
    ClaimResult claim(WriteTransaction tx, DocumentPath path, String value) {
        DocumentPath holder = tx.find(this, value);
        if (path.equals(holder)) {
            return ClaimResult.ALREADY_HELD;
        }
        if (holder != null && tx.get(holder) != null) {
            return ClaimResult.TAKEN;
        }
        assign(tx, path, value);
        return ClaimResult.CLAIMED;
    }

    /** Makes the document at the path the value's holder, whoever held it before. */
    public void assign(WriteTransaction tx, DocumentPath path, String value) {
        tx.storage().put(key(value), path.toString().getBytes(UTF_8));
    }

    public Key key(String value) {
        return KeyLayout.LOOKUPS.text(kind + "/" + name + "/" + value);
    }

    /** The common prefix of this index's keys. */
    public Key prefix() {
        return KeyLayout.LOOKUPS.raw((kind + "/" + name + "/").getBytes(UTF_8));
    }
}
