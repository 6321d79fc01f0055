package dev.padron.client;

import dev.padron.client.transport.Request.Effect;
import dev.padron.client.transport.Response;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** An attempt to log in: {@code Login.of(email).password(password).totp(code).ip(ip)}. It is immutable. */
@CheckReturnValue
public final class Login {
    /** @param created whether this login created the user */
    public record Result(String userId, boolean created) {}

    private static final Set<String> ONE_TIME_FIELDS =
            Set.of("code", "link", "pending", "totp", "recoveryCode", "passkey");
    private static final Url AUTHORIZE = Url.of("authorize");

    private final ObjectNode fields;
    private final @Nullable String password;

    /** The password of the user whom the login creates. */
    private final @Nullable String firstPassword;

    private Login(ObjectNode fields) {
        this(fields, null, null);
    }

    private Login(ObjectNode fields, @Nullable String password, @Nullable String firstPassword) {
        this.fields = fields;
        this.password = password;
        this.firstPassword = firstPassword;
    }

    /** Identifies the user by user name, email or verified phone number. */
    public static Login of(String login) {
        return new Login(Json.object().put("login", login));
    }

    public static Login ofUser(String userId) {
        return new Login(Json.object().put("userId", userId));
    }

    /** @param response the {@code toJSON()} of what {@code navigator.credentials.get()} returned. It names the user */
    public static Login ofPasskey(String response) {
        return new Login(Json.object()).passkey(response);
    }

    /** @param link from {@link Codes#issue} */
    public static Login ofLink(String link) {
        return new Login(Json.object("link", link));
    }

    /**
     * For a user whom an outside provider has authenticated, and whose answer you have checked.
     *
     * @param emailVerified true only if you trust the provider to have verified the email
     */
    public static Login ofIdentity(Identities.Identity identity, @Nullable String email, boolean emailVerified) {
        return new Login(Json.object(
                "identity", Json.tree(identity).asObject().put("email", email).put("emailVerified", emailVerified)));
    }

    /** Continues a login with its second factor. See {@link PadronException#pending}. */
    public static Login ofPending(String pending) {
        return new Login(Json.object("pending", pending));
    }

    /** @param code from {@link Codes#issue}, for the address given to {@link #of} */
    public Login code(String code) {
        return with("code", code);
    }

    /** With a code, a link or an identity, creates a user with this profile if nobody has proven the address. */
    public Login create(Object profile) {
        return new Login(fields.deepCopy().set("create", Json.tree(profile)), password, null);
    }

    /** The same, with a password, which is validated and hashed in this process. */
    public Login create(Object profile, String newPassword) {
        return new Login(create(profile).fields, password, newPassword);
    }

    /** The password is hashed in this process, unless the user still has a hash imported from another system. */
    public Login password(String password) {
        return new Login(fields, password, firstPassword);
    }

    /** The 32 bytes of Argon2id, for a caller that has hashed the password elsewhere. */
    public Login passwordHash(byte[] hash) {
        return with("passwordHash", Base64.getEncoder().encodeToString(hash));
    }

    public Login ip(@Nullable String ip) {
        return with("ip", ip);
    }

    public Login totp(@Nullable String code) {
        return with("totp", code);
    }

    public Login recoveryCode(@Nullable String code) {
        return with("recoveryCode", code);
    }

    /** The first factor, or the second if there is another. See {@link #ofPasskey}. */
    public Login passkey(String response) {
        return new Login(fields.deepCopy().set("passkey", Passkeys.parse(response)), password, firstPassword);
    }

    /** @param token from an earlier login on this device. One that is unknown is ignored */
    public Login deviceToken(@Nullable String token) {
        return with("deviceToken", token);
    }

    /** Asks for a new device token, which {@link Sessions.Opened} then has. */
    public Login rememberDevice(Devices.Remember remember) {
        return with("rememberDevice", remember.name().toLowerCase(Locale.ROOT));
    }

    Login withSession(ObjectNode session) {
        return new Login(fields.deepCopy().set("session", session), password, firstPassword);
    }

    private Login with(String name, @Nullable String value) {
        return value == null ? this : new Login(fields.deepCopy().put(name, value), password, firstPassword);
    }

    Call<Response> toCall(CallFactory calls, PasswordHasher hasher) {
        return send(calls, hasher, AUTHORIZE, List.of());
    }

    /** The session names the user and the device, and a step-up upgrades no hash. */
    Call<Response> toStepUp(CallFactory calls, PasswordHasher hasher, String token) {
        List<String> omitted =
                fields.has("code") ? List.of("deviceToken") : List.of("login", "userId", "deviceToken", "upgrade");
        return with("token", token).send(calls, hasher, Url.of("sessions/verify"), omitted);
    }

    private Call<Response> send(CallFactory calls, PasswordHasher hasher, Url url, List<String> omitted) {
        // The first attempt consumes a one-time code or an anonymous session, so a retry would be wrongly denied.
        boolean consumesOneTimeValue = !Collections.disjoint(ONE_TIME_FIELDS, fields.propertyNames())
                || fields.path("session").has("anonymousToken");
        Call<Response> call = calls.call("POST", url, consumesOneTimeValue ? Effect.ONCE : Effect.REPEATABLE);
        String first = firstPassword;
        if (first != null && password == null) {
            return call.withAsyncBody(() -> withFirstPassword(hasher, first));
        }
        String text = password;
        if (text == null) {
            return call.withBody(omitted.isEmpty() ? fields : fields.deepCopy().remove(omitted));
        }
        ObjectNode userReference = fields.deepCopy().retain("login", "userId");
        return call.withAsyncBody(() -> hasher.proof(userReference, text)
                .thenApply(proof -> proof.setAll(fields).remove(omitted)));
    }

    private CompletableFuture<ObjectNode> withFirstPassword(PasswordHasher hasher, String first) {
        // The password may not contain the address either, which the server adds to the profile.
        ObjectNode named = fields.required("create").asObject().deepCopy();
        JsonNode address = fields.has("login")
                ? fields.path("login")
                : fields.path("identity").path("email");
        if (address.isString()) {
            named.withArrayProperty("emails").addObject().set("value", address);
        }
        return hasher.firstCredential(named, first).thenApply(credential -> {
            ObjectNode body = fields.deepCopy();
            body.withObjectProperty("create").setAll(credential);
            return body;
        });
    }
}
