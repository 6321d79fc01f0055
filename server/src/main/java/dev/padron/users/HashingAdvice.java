package dev.padron.users;

import dev.padron.credentials.Cost;
import dev.padron.credentials.Credential.Imported;
import dev.padron.credentials.Credential.Verifier;
import dev.padron.credentials.HashParams;
import dev.padron.documents.Access;
import dev.padron.settings.Settings;
import org.jspecify.annotations.Nullable;

/** What a caller needs in order to hash a password itself. */
public sealed interface HashingAdvice {
    /** @param upgrade set if the stored cost is outdated */
    record Hash(HashParams params, @Nullable HashParams upgrade) implements HashingAdvice {}

    /** The credential is another system's hash. */
    record SendPassword() implements HashingAdvice {}

    static HashingAdvice of(Access access, Claimant claimant) {
        Cost required = Settings.of(access).password().cost();
        return switch (Passwords.stored(access, claimant)) {
            case Verifier verifier ->
                new Hash(verifier.params(), verifier.params().upgradedTo(required));
            case Imported _ -> new SendPassword();
            case null -> new Hash(new HashParams(required, 1, MadeUpSalts.of(access, claimant)), null);
        };
    }
}
