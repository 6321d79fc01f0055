package dev.padron.migration;

import dev.padron.documents.DocumentPath;
import dev.padron.documents.Edit;
import dev.padron.json.Json;
import java.util.List;

/**
 * Empty roles and organisations, made for records that name ones that aren't defined. They permit nothing, and a
 * definition that is imported later takes their place.
 */
final class Placeholders {
    private Placeholders() {}

    static void ofRoles(Edit edit, List<String> names) {
        names.forEach(name -> of(edit, DocumentPath.root(BodyArrival.ROLES, name)));
    }

    static void of(Edit edit, DocumentPath path) {
        BodyArrival empty = new BodyArrival(path, Json.object(), null, null, Receipt.PLACEHOLDER);
        if (!empty.exists(edit)) {
            edit.put(empty.receipt(), empty.write(edit, "", null));
        }
    }
}
