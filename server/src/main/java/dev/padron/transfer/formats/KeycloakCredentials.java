package dev.padron.transfer.formats;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.padron.json.Fields;
import dev.padron.problem.Problem;
import java.util.List;
import tools.jackson.databind.node.ObjectNode;

/** Reads a Keycloak user's credentials. Their parts are JSON inside strings, or flat fields in old exports. */
final class KeycloakCredentials {
    private KeycloakCredentials() {}

    static void untangle(ObjectNode user) {
        for (Fields credential : Fields.of(user).objects("credentials")) {
            Fields secret = part(credential, "secretData");
            Fields data = part(credential, "credentialData");
            switch (credential.text("type")) {
                case "password" -> addPassword(user, secret, data);
                case "otp", "totp" -> addOneTimePassword(user, secret, data);
                case "password-history", "recovery-authn-codes", "webauthn-passwordless", "kerberos" -> {
                    // A login by password is no weaker without these.
                }
                // Security keys, counter-based tokens, and whatever a plug-in has added.
                default -> user.put("secondFactorEnabled", true);
            }
        }
        user.remove("credentials");
    }

    private static void addPassword(ObjectNode user, Fields secret, Fields data) {
        if (!secret.has("salt")) {
            // A realm file that was written by hand holds the password itself.
            user.put("plainPassword", secret.text("value"));
            return;
        }
        byte[] key = secret.base64(secret.has("hashedSaltedValue") ? "hashedSaltedValue" : "value");
        String algorithm = data.has("algorithm") ? data.text("algorithm") : "pbkdf2";
        int iterations = data.integer("hashIterations", 1, Integer.MAX_VALUE);
        String scheme = switch (algorithm) {
            case "pbkdf2", "pbkdf2-sha256", "pbkdf2-sha512" -> algorithm + "$i=" + iterations;
            case "argon2" -> argon2(data.object("additionalParameters"), iterations);
            default -> throw data.invalid("algorithm", "is not one of Keycloak's own: pbkdf2 or argon2");
        };
        String salt = HashStrings.base64(secret.base64("salt"));
        user.put("importedHash", "$" + scheme + "$" + salt + "$" + HashStrings.base64(key));
    }

    private static String argon2(Fields parameters, int iterations) {
        return "argon2%s$v=%s$m=%s,t=%s,p=%s"
                .formatted(
                        only(parameters, "type"),
                        only(parameters, "version").equals("1.0") ? "16" : "19",
                        only(parameters, "memory"),
                        iterations,
                        only(parameters, "parallelism"));
    }

    /** Padron holds one authenticator for a user: the one that Keycloak offers first. */
    private static void addOneTimePassword(ObjectNode user, Fields secret, Fields data) {
        user.put("secondFactorEnabled", true);
        if (user.has("secondFactor") || "hotp".equals(data.optionalText("subType"))) {
            return;
        }
        String value = secret.text(secret.has("hashedSaltedValue") ? "hashedSaltedValue" : "value");
        boolean encoded = "BASE32".equals(data.optionalText("secretEncoding"));
        user.putObject("secondFactor")
                .put("secret", encoded ? value : HashStrings.base32(value.getBytes(UTF_8)))
                .put("algorithm", data.has("algorithm") ? data.text("algorithm").replace("Hmac", "") : "SHA1")
                .put("digits", data.integer("digits", 1, 10, 6))
                .put("period", data.integer("period", 1, 3_600, 30));
    }

    private static Fields part(Fields credential, String name) {
        if (!credential.has(name)) {
            return credential;
        }
        if (new Value(credential.path(name), credential.value(name)).parsed() instanceof ObjectNode part) {
            return Fields.of(part);
        }
        throw Problem.invalid(credential.path(name) + " must hold a JSON object");
    }

    private static String only(Fields parameters, String name) {
        List<String> values = parameters.texts(name);
        if (values.size() != 1) {
            throw parameters.invalid(name, "must be a list of one string");
        }
        return values.getFirst();
    }
}
