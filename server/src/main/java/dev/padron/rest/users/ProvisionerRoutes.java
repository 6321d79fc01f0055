package dev.padron.rest.users;

import static dev.padron.rest.users.UserRoutes.user;

import dev.padron.documents.DocumentPath;
import dev.padron.documents.View;
import dev.padron.json.Json;
import dev.padron.keys.Scope;
import dev.padron.provisioning.Custody;
import dev.padron.rest.Call;
import dev.padron.rest.Response;
import dev.padron.rest.Routes;
import dev.padron.users.Users;
import tools.jackson.databind.node.ObjectNode;

/** An admin hands a user to a customer's identity provider, and takes the user back. */
public final class ProvisionerRoutes {
    private static final String PATH = "/v1/users/{id}/provisioner";

    private ProvisionerRoutes() {}

    public static void addTo(Routes routes) {
        routes.get(PATH, Scope.USERS_READ, call -> Response.tagged(call.access().read(view -> show(view, user(call)))));
        routes.put(PATH, Scope.ADMIN, ProvisionerRoutes::handOver);
        routes.delete(PATH, Scope.ADMIN, ProvisionerRoutes::release);
    }

    private static Response handOver(Call call) {
        String organization = call.body().only("organization").text("organization");
        return call.transact(edit -> {
            call.requireMatch(Response.tagOf(show(edit, user(call))));
            Custody.handOver(edit, user(call), organization);
            return Response.tagged(show(edit, user(call)));
        });
    }

    private static Response release(Call call) {
        return call.write(edit -> {
            call.requireMatch(Response.tagOf(show(edit, user(call))));
            Custody.release(edit, user(call));
        });
    }

    static ObjectNode show(View view, DocumentPath user) {
        DocumentPath customer = Custody.of(view, Users.profile(view, user).path());
        return Json.object().put("organization", customer == null ? null : customer.id());
    }
}
