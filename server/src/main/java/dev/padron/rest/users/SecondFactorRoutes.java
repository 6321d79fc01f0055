package dev.padron.rest.users;

import static dev.padron.rest.users.UserRoutes.user;

import dev.padron.credentials.Totp;
import dev.padron.documents.Document;
import dev.padron.documents.DocumentPath;
import dev.padron.documents.Names;
import dev.padron.documents.View;
import dev.padron.json.Fields;
import dev.padron.json.Json;
import dev.padron.keys.Scope;
import dev.padron.rest.Call;
import dev.padron.rest.Response;
import dev.padron.rest.Routes;
import dev.padron.users.Address;
import dev.padron.users.Channel;
import dev.padron.users.SecondFactors;
import dev.padron.users.Users;
import java.util.List;
import java.util.Objects;
import tools.jackson.databind.node.ObjectNode;

/** Enrolling, confirming and removing an authenticator app. */
public final class SecondFactorRoutes {
    private SecondFactorRoutes() {}

    public static void addTo(Routes routes) {
        routes.get(
                "/v1/users/{id}/totp",
                Scope.USERS_READ,
                call -> Response.tagged(call.access().read(view -> show(view, user(call)))));
        routes.post("/v1/users/{id}/totp", Scope.CREDENTIALS, SecondFactorRoutes::enrol);
        routes.post("/v1/users/{id}/totp/confirm", Scope.CREDENTIALS, SecondFactorRoutes::confirm);
        routes.delete("/v1/users/{id}/totp", Scope.CREDENTIALS, SecondFactorRoutes::remove);
        routes.post(
                "/v1/users/{id}/recovery-codes",
                Scope.CREDENTIALS,
                call -> call.transact(edit -> showCodes(SecondFactors.renewRecoveryCodes(edit, user(call)))));
    }

    static ObjectNode show(View view, DocumentPath user) {
        Users.profile(view, user);
        SecondFactors.Factor factor = SecondFactors.of(view, user);
        return Json.object()
                .put("enabled", factor != null)
                .put(
                        "recoveryCodesLeft",
                        factor == null ? 0 : factor.recoveryCodes().size());
    }

    private static Response enrol(Call call) {
        DocumentPath user = user(call);
        Fields body = call.optionalBody().only("issuer", "account");
        String issuer = body.has("issuer") ? Names.requireText("issuer", body.text("issuer")) : "Padron";
        return call.transact(edit -> {
            String account = body.has("account")
                    ? Names.requireText("account", body.text("account"))
                    : usualAccountName(Users.profile(edit, user));
            Totp totp = SecondFactors.enrol(edit, user);
            return Response.json(
                            201,
                            Json.object().put("secret", totp.base32Secret()).put("uri", totp.uri(issuer, account)))
                    .secret();
        });
    }

    private static Response confirm(Call call) {
        String code = call.body().only("totp").text("totp");
        return call.transact(edit -> showCodes(SecondFactors.confirm(edit, user(call), code)));
    }

    private static Response remove(Call call) {
        return call.write(edit -> {
            call.requireMatch(Response.tagOf(show(edit, user(call))));
            SecondFactors.set(edit, user(call), null);
        });
    }

    private static String usualAccountName(Document profile) {
        ObjectNode body = profile.body();
        Address email = Address.primary(Address.of(body, Channel.EMAIL));
        return email != null
                ? email.folded()
                : Objects.requireNonNullElse(
                        Fields.of(body).optionalText("userName"), profile.path().id());
    }

    private static Response showCodes(List<String> codes) {
        return Response.ok(Json.object().set("recoveryCodes", Json.strings(codes)))
                .secret();
    }
}
