package dev.padron.credentials;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.mkammerer.argon2.Argon2Factory;
import dev.padron.json.Fields;
import dev.padron.json.Json;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.Base64;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** All that turns a password into its Argon2id hash, here or in a caller. */
public record HashParams(Cost cost, int parallelism, byte[] salt) {
    public static final int SALT_BYTES = 16;
    public static final int HASH_BYTES = 32;

    public static HashParams fresh(Cost cost) {
        return new HashParams(cost, 1, Tokens.randomBytes(SALT_BYTES));
    }

    public static HashParams read(Fields fields) {
        fields.only("algorithm", "memoryKiB", "iterations", "parallelism", "salt");
        if (!fields.text("algorithm").equals("argon2id")) {
            throw fields.invalid("algorithm", "must be argon2id");
        }
        byte[] salt = fields.base64("salt");
        if (salt.length < SALT_BYTES || salt.length > 64) {
            throw fields.invalid("salt", "must be 16 to 64 bytes");
        }
        Cost cost = new Cost(
                fields.integer("memoryKiB", 64, Cost.MAX_MEMORY_KIB),
                fields.integer("iterations", 1, Cost.MAX_ITERATIONS));
        return new HashParams(cost, fields.integer("parallelism", 1, 8), salt);
    }

    public ObjectNode toJson() {
        return Json.object()
                .put("algorithm", "argon2id")
                .put("memoryKiB", cost.memoryKiB())
                .put("iterations", cost.iterations())
                .put("parallelism", parallelism)
                .put("salt", Base64.getEncoder().encodeToString(salt));
    }

    /** What these parameters become at a higher cost. The salt stays, so that racing upgrades agree. */
    public @Nullable HashParams upgradedTo(Cost required) {
        return cost.isBelow(required) ? new HashParams(required, 1, salt) : null;
    }

    /** Slow: run it in the {@link HashingPool}. */
    public byte[] hash(String secret) {
        byte[] normalized = Normalizer.normalize(secret, Normalizer.Form.NFC).getBytes(UTF_8);
        return Argon2Factory.createAdvanced(Argon2Factory.Argon2Types.ARGON2id, salt.length, HASH_BYTES)
                .rawHash(cost.iterations(), cost.memoryKiB(), parallelism, normalized, salt);
    }

    public boolean isSameAs(HashParams other) {
        return cost.equals(other.cost) && parallelism == other.parallelism && Arrays.equals(salt, other.salt);
    }
}
