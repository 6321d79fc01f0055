package dev.padron.rest.users;

import dev.padron.documents.Document;
import dev.padron.documents.DocumentPath;
import dev.padron.json.Patch;
import dev.padron.keys.Scope;
import dev.padron.rest.Call;
import dev.padron.rest.Request;
import dev.padron.rest.Response;
import dev.padron.rest.Routes;
import dev.padron.users.NewUser;
import dev.padron.users.Passwords;
import dev.padron.users.Users;
import java.util.EnumSet;
import java.util.function.Function;
import tools.jackson.databind.node.ObjectNode;

/** A user's profile. */
public final class UserRoutes {
    private final Passwords passwords;

    public UserRoutes(Passwords passwords) {
        this.passwords = passwords;
    }

    public void addTo(Routes routes) {
        routes.add("POST", "/v1/users", EnumSet.of(Scope.USERS_WRITE, Scope.IMPORT), this::create);
        routes.get("/v1/users/{id}", Scope.USERS_READ, UserRoutes::read);
        routes.put("/v1/users/{id}", Scope.USERS_WRITE, UserRoutes::replace);
        routes.patch("/v1/users/{id}", Scope.USERS_WRITE, UserRoutes::patch);
        routes.delete("/v1/users/{id}", Scope.USERS_WRITE, UserRoutes::delete);
        routes.get("/v1/users/by/{lookup}/{value}", Scope.USERS_READ, UserRoutes::find);
    }

    /** The user in the route's {@code {id}}. */
    public static DocumentPath user(Call call) {
        return Users.path(call.param("id"));
    }

    private Response create(Call call) {
        NewUser.Form form = NewUser.Form.of(call.body().json());
        for (String field : NewUser.IMPORT_FIELDS) {
            if (form.reserved().has(field)) {
                call.key().require(Scope.IMPORT, "set " + field);
            }
        }
        if (!form.reserved().texts("roles").isEmpty() && !call.key().has(Scope.IMPORT)) {
            call.key().require(Scope.ROLES, "grant roles");
        }
        NewUser user = NewUser.read(form, passwords, call.access());
        return call.transact(edit -> Response.document(201, Users.create(edit, user))
                .header("Location", "/v1/users/" + Request.encodeStep(user.id())));
    }

    private static Response read(Call call) {
        DocumentPath user = user(call);
        Includes includes = Includes.of(call);
        return call.access().read(view -> {
            includes.prefetch(view, user);
            return includes.show(view, Users.profile(view, user));
        });
    }

    private static Response find(Call call) {
        String lookup = call.param("lookup");
        Includes includes = Includes.of(call);
        return call.access().read(view -> {
            Document profile = Users.find(view, lookup, call.param("value"));
            if (profile == null) {
                throw Users.noSuchUser();
            }
            return includes.show(view, profile);
        });
    }

    private static Response replace(Call call) {
        ObjectNode sent = call.body().json();
        return change(call, _ -> sent);
    }

    private static Response patch(Call call) {
        Patch patch = call.patch();
        return change(call, profile -> patch.applyTo(profile.body()));
    }

    private static Response change(Call call, Function<Document, ObjectNode> newBody) {
        DocumentPath user = user(call);
        return call.transact(edit -> {
            Document profile = Users.profile(edit, user);
            call.requireMatch(Response.tagOf(profile));
            return Response.document(200, Users.replace(edit, user, newBody.apply(profile)));
        });
    }

    private static Response delete(Call call) {
        DocumentPath user = user(call);
        return call.write(edit -> {
            call.requireMatch(Response.tagOf(Users.profile(edit, user)));
            Users.delete(edit, user);
        });
    }
}
