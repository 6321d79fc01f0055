package dev.padron.credentials;

import dev.padron.json.Fields;
import dev.padron.problem.Problem;
import org.jspecify.annotations.Nullable;

/** A password as a caller sends it: itself, or the hash that the caller made of it. */
public sealed interface Proof {
    int MAX_PASSWORD_LENGTH = 1_024;

    record Password(String text) implements Proof {
        @Override
        public String toString() {
            return "a password";
        }
    }

    /** @param upgrade the same password hashed at the configured cost, to replace an outdated credential */
    record Hash(byte[] hash, @Nullable Prehashed upgrade) implements Proof {}

    /** A hash with the parameters that made it. */
    record Prehashed(HashParams params, byte[] hash) {
        public static Prehashed read(Fields fields, Cost required) {
            HashParams params = HashParams.read(fields.object("passwordParams"));
            if (params.cost().isBelow(required)) {
                throw fields.invalid(
                        "passwordParams",
                        "is below the configured cost of " + required.memoryKiB() + " KiB and " + required.iterations()
                                + " iterations");
            }
            return new Prehashed(params, readHash(fields, "passwordHash"));
        }

        public Credential.Verifier verifier() {
            return Credential.Verifier.ofHash(params, hash);
        }
    }

    /** Reads the password in the field {@code name}, or its hash in the field {@code hashName}. */
    static Proof read(Fields fields, String name, String hashName, Cost required) {
        if (fields.has(name) == fields.has(hashName)) {
            throw Problem.invalid("send either " + name + " or " + hashName);
        }
        if (fields.has(name)) {
            return new Password(readPassword(fields, name));
        }
        Prehashed upgrade = fields.has("upgrade")
                ? Prehashed.read(fields.object("upgrade").only("passwordHash", "passwordParams"), required)
                : null;
        return new Hash(readHash(fields, hashName), upgrade);
    }

    static String readPassword(Fields fields, String name) {
        String password = fields.text(name);
        if (password.codePointCount(0, password.length()) > MAX_PASSWORD_LENGTH) {
            throw fields.invalid(name, "is longer than " + MAX_PASSWORD_LENGTH + " characters");
        }
        return password;
    }

    private static byte[] readHash(Fields fields, String name) {
        byte[] hash = fields.base64(name);
        if (hash.length != HashParams.HASH_BYTES) {
            throw fields.invalid(name, "must be 32 bytes in base64");
        }
        return hash;
    }
}
