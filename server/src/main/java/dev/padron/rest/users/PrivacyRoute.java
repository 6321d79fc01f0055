package dev.padron.rest.users;

import static dev.padron.rest.users.UserRoutes.user;

import dev.padron.documents.DocumentPath;
import dev.padron.documents.History;
import dev.padron.documents.View;
import dev.padron.json.Json;
import dev.padron.keys.Scope;
import dev.padron.organizations.Memberships;
import dev.padron.recovery.Recovery;
import dev.padron.rest.Call;
import dev.padron.rest.Response;
import dev.padron.rest.Routes;
import dev.padron.rest.documents.TreeRoutes;
import dev.padron.sessions.Sessions;
import dev.padron.users.Grants;
import dev.padron.users.SecurityQuestions;
import dev.padron.users.Users;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** All that is held on one user, secrets excepted, from one state. It is streamed, since it has no bound. */
public final class PrivacyRoute {
    private PrivacyRoute() {}

    public static void addTo(Routes routes) {
        routes.get("/v1/users/{id}/export", Scope.EXPORT, PrivacyRoute::export);
    }

    private static Response export(Call call) {
        DocumentPath user = user(call);
        call.access().read(view -> Users.profile(view, user));
        return Response.streamed(
                        Response.JSON,
                        out -> call.access().snapshot(view -> {
                            Json.writeWithLists(out, summary(view, user), lists(view, user));
                            return true;
                        }))
                .header("Cache-Control", "no-store");
    }

    private static ObjectNode summary(View view, DocumentPath user) {
        return Json.object()
                .set("profile", Users.profile(view, user).body())
                .set("login", AccountRoutes.showLogin(view, user))
                .put(
                        "lastActive",
                        Json.time(Users.loginRecord(view, user).activity().lastActive()))
                .set("provisioner", ProvisionerRoutes.show(view, user))
                .set("roles", Json.strings(Grants.of(view, user)))
                .set("securityQuestions", QuestionRoutes.list(SecurityQuestions.of(view, user)))
                .set("totp", SecondFactorRoutes.show(view, user))
                .setAll(RetentionRoutes.showHold(view, user));
    }

    private static Map<String, Stream<ObjectNode>> lists(View view, DocumentPath user) {
        Map<String, Stream<ObjectNode>> lists = new LinkedHashMap<>();
        lists.put("organizations", Memberships.of(view, user, null).map(OrganizationRoutes::showToMember));
        lists.put(
                "sessions",
                Sessions.of(view, user, null).map(session -> SessionRoutes.showDevice(view.access(), session)));
        lists.put("tokens", Recovery.of(view, user).map(TokenRoutes::show));
        lists.put("documents", view.tree(user).skip(1).map(TreeRoutes::show));
        lists.put("history", History.inGroup(view, user).map(TreeRoutes::show));
        return lists;
    }
}
