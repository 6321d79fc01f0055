package dev.padron.provisioning;

import dev.padron.documents.Document;
import dev.padron.documents.DocumentPath;
import dev.padron.documents.Edit;
import dev.padron.documents.Names;
import dev.padron.json.Json;
import dev.padron.organizations.OrganizationSearch;
import dev.padron.organizations.Organizations;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import tools.jackson.databind.node.ObjectNode;

/** Creates and changes organisations for an identity provider. Names and external ids are unique among siblings. */
public final class ProvisionedGroups {
    private ProvisionedGroups() {}

    public static Document create(Edit edit, Directory directory, ObjectNode fields) {
        DocumentPath customer = directory.customer();
        ObjectNode body = customer == null ? fields : fields.deepCopy().put("parent", customer.id());
        return put(edit, Organizations.path(Names.newId()), Json.object(), body);
    }

    public static Document replace(Edit edit, Document before, ObjectNode body) {
        return put(edit, before.path(), before.body(), body);
    }

    private static Document put(Edit edit, DocumentPath group, ObjectNode before, ObjectNode after) {
        Predicate<DocumentPath> sibling = other ->
                Objects.equals(Organizations.parentOf(edit.require(other).body()), Organizations.parentOf(after));
        for (String field : List.of("name", "externalId")) {
            if (!before.path(field).equals(after.path(field))) {
                Rivals.valueOf(after, field)
                        .ifPresent(value -> Rivals.requireNone(edit, new OrganizationSearch(), group, value, sibling));
            }
        }
        return Organizations.put(edit, group, after);
    }
}
