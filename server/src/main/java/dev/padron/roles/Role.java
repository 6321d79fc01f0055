package dev.padron.roles;

import dev.padron.documents.Names;
import dev.padron.json.Fields;
import java.util.List;

/** A set of permissions, and other roles whose permissions it has too. */
public record Role(List<String> permissions, List<String> includes) {
    private static final int MAX_ENTRIES = 1_000;

    public static Role read(Fields fields) {
        fields.only("name", "permissions", "includes");
        return new Role(readNames(fields, "permissions"), readNames(fields, "includes"));
    }

    /** A list of names, with each kept once. */
    public static List<String> readNames(Fields fields, String field) {
        List<String> names = fields.texts(field);
        if (names.size() > MAX_ENTRIES) {
            throw fields.invalid(field, "may have up to " + MAX_ENTRIES + " entries");
        }
        names.forEach(name -> Names.requireText("an entry of " + fields.path(field), name));
        return names.stream().distinct().toList();
    }

    public Role including(List<String> others) {
        return new Role(permissions, others);
    }
}
