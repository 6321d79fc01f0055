package dev.padron.documents.index;

import dev.padron.documents.filter.FieldPath;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.node.ObjectNode;

/** The top-level fields in which two bodies differ. Most writes change few, and what is derived from the rest stays. */
public record ChangedFields(List<String> names) {
    public static ChangedFields between(ObjectNode before, ObjectNode after) {
        List<String> names = new ArrayList<>();
        after.forEachEntry((name, value) -> {
            if (!value.equals(before.get(name))) {
                names.add(name);
            }
        });
        before.forEachEntry((name, _) -> {
            if (!after.has(name)) {
                names.add(name);
            }
        });
        return new ChangedFields(names);
    }

    public boolean mayAffect(List<FieldPath> fields) {
        for (String name : names) {
            for (FieldPath field : fields) {
                if (field.startsWith(name)) {
                    return true;
                }
            }
        }
        return false;
    }
}
