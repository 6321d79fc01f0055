package dev.padron.migration;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.padron.credentials.Digests;
import dev.padron.credentials.HashParams;
import dev.padron.credentials.Tokens;
import dev.padron.documents.Access;
import dev.padron.documents.Edit;
import dev.padron.documents.Part;
import dev.padron.documents.Slot;
import java.util.Arrays;
import java.util.UUID;

/** Ids and salts that look random, yet come out the same each time that a record is imported into this store. */
public final class Seed {
    private static final Slot<byte[]> SLOT = Part.<byte[]>of(
                    "secret", Part.Use.ORDINARY, bytes -> bytes, bytes -> bytes)
            .at("imports");

    private final byte[] secret;

    Seed(Access access) {
        this.secret = requireNonNull(access.configured(SLOT));
    }

    /** Gives a new store its seed. */
    public static void prepare(Edit edit) {
        if (edit.get(SLOT) == null) {
            edit.configure(SLOT, Tokens.randomBytes(32));
        }
    }

    String idFor(String login) {
        return UUID.nameUUIDFromBytes(derive("id " + login)).toString();
    }

    byte[] saltFor(String id) {
        return Arrays.copyOf(derive("salt " + id), HashParams.SALT_BYTES);
    }

    private byte[] derive(String purpose) {
        return Digests.hmac("SHA256", secret, purpose.getBytes(UTF_8));
    }
}
