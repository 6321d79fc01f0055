package dev.padron.provisioning;

import dev.padron.documents.DocumentPath;
import dev.padron.documents.Edit;
import dev.padron.documents.Names;
import dev.padron.documents.Part;
import dev.padron.documents.Slot;
import dev.padron.documents.View;
import dev.padron.keys.ApiKey;
import dev.padron.keys.ApiKeys;
import dev.padron.keys.Scope;
import dev.padron.organizations.Organizations;
import dev.padron.problem.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A customer is an organisation that has been given a provisioning key. */
public final class Customers {
    /** Erased with the organisation, so that its keys don't open a later one with the same id. */
    record Customer(List<String> keyIds) {}

    private static final Part<Customer> CUSTOMERS = Part.json("customer", Part.Use.POPULAR, Customer.class);

    private Customers() {}

    /** Stores a key, bound to the organisation if one is named. */
    public static ApiKey addKey(
            Edit edit, String secret, String name, Set<Scope> scopes, @Nullable String organization) {
        ApiKey key = ApiKeys.add(edit, secret, name, scopes, organization);
        if (organization != null) {
            Slot<Customer> slot = slot(named(edit, organization));
            List<String> keyIds = new ArrayList<>(keyIds(edit.get(slot)));
            keyIds.retainAll(ApiKeys.list(edit).stream().map(ApiKey::id).toList());
            keyIds.add(key.id());
            edit.put(slot, new Customer(keyIds));
        }
        return key;
    }

    /** The organisation in a caller's {@code organization} field. */
    static DocumentPath named(View view, String id) {
        DocumentPath organization = Organizations.path(Names.requireId("organization", id));
        if (view.get(organization) == null) {
            throw Problem.invalid("organization names an organization that doesn't exist");
        }
        return organization;
    }

    static void requireBound(View view, DocumentPath organization, ApiKey key) {
        view.prefetch(List.of(organization), List.of(slot(organization)));
        if (view.get(organization) == null
                || !keyIds(view.get(slot(organization))).contains(key.id())) {
            throw Problem.forbidden("this key's organization was deleted");
        }
    }

    static Slot<Customer> slot(DocumentPath organization) {
        return CUSTOMERS.in(organization);
    }

    private static List<String> keyIds(@Nullable Customer customer) {
        return customer == null ? List.of() : customer.keyIds();
    }
}
