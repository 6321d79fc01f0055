package dev.padron.transfer.formats;

import dev.padron.json.Fields;

/** Auth0's {@code custom_password_hash} as a string. What can't be checked exactly is refused. */
final class Auth0Hash {
    private Auth0Hash() {}

    static String text(Fields custom) {
        if (custom.has("password")
                && !textOr(custom.object("password"), "encoding", "utf8").equals("utf8")) {
            throw custom.invalid("password.encoding", "must be utf8");
        }
        String algorithm = custom.text("algorithm");
        Fields hash = custom.object("hash");
        return switch (algorithm) {
            case "bcrypt", "argon2", "ldap", "pbkdf2" -> {
                if (custom.has("salt")) {
                    throw custom.invalid("salt", "is not supported with " + algorithm + ", which has its own");
                }
                yield hash.text("value");
            }
            case "md5", "sha1", "sha256", "sha512" -> {
                String position = custom.has("salt") ? textOr(custom.object("salt"), "position", "prefix") : "prefix";
                yield HashStrings.salted(algorithm, position, salt(custom), bytes(hash, ""));
            }
            case "scrypt" -> scrypt(custom, bytes(hash, ""));
            default ->
                throw custom.invalid(
                        "algorithm", "must be argon2, bcrypt, ldap, md5, pbkdf2, scrypt, sha1, sha256 or sha512");
        };
    }

    private static String scrypt(Fields custom, byte[] key) {
        int cost = custom.integer("cost", 2, Integer.MAX_VALUE, 16_384);
        if (Integer.bitCount(cost) != 1) {
            throw custom.invalid("cost", "must be a power of two");
        }
        return "$scrypt$ln=" + Integer.numberOfTrailingZeros(cost)
                + ",r=" + custom.integer("blockSize", 1, 999, 8)
                + ",p=" + custom.integer("parallelization", 1, 999, 1)
                + "$" + HashStrings.base64(salt(custom))
                + "$" + HashStrings.base64(key);
    }

    private static byte[] salt(Fields custom) {
        return custom.has("salt") ? bytes(custom.object("salt"), "utf8") : new byte[0];
    }

    private static byte[] bytes(Fields encoded, String otherwise) {
        Value value = new Value(encoded.path("value"), encoded.value("value"));
        return HashStrings.decode(value, textOr(encoded, "encoding", otherwise));
    }

    private static String textOr(Fields fields, String name, String otherwise) {
        return fields.has(name) ? fields.text(name) : otherwise;
    }
}
