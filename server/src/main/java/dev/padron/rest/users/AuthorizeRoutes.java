package dev.padron.rest.users;

import dev.padron.credentials.Proof;
import dev.padron.documents.Access;
import dev.padron.documents.DocumentPath;
import dev.padron.json.Fields;
import dev.padron.json.Json;
import dev.padron.keys.Scope;
import dev.padron.rest.Call;
import dev.padron.rest.Response;
import dev.padron.rest.Routes;
import dev.padron.sessions.Sessions;
import dev.padron.settings.Settings;
import dev.padron.users.Authorization;
import dev.padron.users.Claimant;
import dev.padron.users.HashingAdvice;
import dev.padron.users.Passwords;
import dev.padron.users.SecondFactors;
import tools.jackson.databind.node.ObjectNode;

/** Logging in. */
public final class AuthorizeRoutes {
    private final Passwords passwords;

    public AuthorizeRoutes(Passwords passwords) {
        this.passwords = passwords;
    }

    public void addTo(Routes routes) {
        routes.post("/v1/authorize", Scope.AUTHORIZE, this::authorize);
        routes.post("/v1/authorize/params", Scope.AUTHORIZE, AuthorizeRoutes::params);
    }

    private Response authorize(Call call) {
        Access access = call.access();
        Fields body = call.body()
                .only(
                        "login",
                        "userId",
                        "password",
                        "passwordHash",
                        "upgrade",
                        "totp",
                        "recoveryCode",
                        "ip",
                        "session");
        Authorization.Attempt attempt = new Authorization.Attempt(
                Claimant.read(body), SecondFactors.Code.read(body), Authorization.readIp(body));
        Proof proof = Proof.read(
                body, "password", "passwordHash", Settings.of(access).password().cost());
        Sessions.Wanted session = body.has("session")
                ? Sessions.Wanted.read(body.object("session").only("anonymousToken", "data"))
                : null;
        // Not through the call's receipts: a repeat must prove the password again.
        return passwords.withEvidence(
                access,
                attempt.claimant(),
                proof,
                evidence -> access.transact(edit -> {
                    DocumentPath user = Authorization.authorize(edit, attempt, evidence);
                    ObjectNode answer = Json.object().put("userId", user.id());
                    if (session == null) {
                        return Response.ok(answer);
                    }
                    return Response.ok(answer.set(
                                    "session", SessionRoutes.show(Sessions.open(edit, user, attempt.ip(), session))))
                            .secret();
                }));
    }

    private static Response params(Call call) {
        Claimant claimant = Claimant.read(call.body().only("login", "userId"));
        return Response.ok(
                switch (HashingAdvice.of(call.access(), claimant)) {
                    case HashingAdvice.SendPassword _ -> Json.object().put("algorithm", "server");
                    case HashingAdvice.Hash hash ->
                        hash.upgrade() == null
                                ? hash.params().toJson()
                                : hash.params()
                                        .toJson()
                                        .set("upgrade", hash.upgrade().toJson());
                });
    }
}
