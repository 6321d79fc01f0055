package dev.padron.users;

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

/** Salts for logins that have none. Each is stable and looks random, so it doesn't give away that nobody has it. */
public final class MadeUpSalts {
    private static final Slot<byte[]> SEED = Part.<byte[]>of(
                    "secret", Part.Use.ORDINARY, bytes -> bytes, bytes -> bytes)
            .at("made-up-salts");

    private MadeUpSalts() {}

    /** Gives a new store its seed. */
    public static void prepare(Edit edit) {
        if (edit.get(SEED) == null) {
            edit.configure(SEED, Tokens.randomBytes(32));
        }
    }

    static byte[] of(Access access, Claimant claimant) {
        byte[] mac = Digests.hmac(
                "SHA256",
                requireNonNull(access.configured(SEED)),
                claimant.name().getBytes(UTF_8));
        return Arrays.copyOf(mac, HashParams.SALT_BYTES);
    }
}
