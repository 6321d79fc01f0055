package dev.padron.transfer.formats;

import dev.padron.json.Fields;
import dev.padron.problem.Problem;
import dev.padron.transfer.files.JsonFile;
import dev.padron.transfer.files.TextFile;
import dev.padron.transfer.formats.ReadOptions.FirebaseScrypt;
import java.util.List;
import java.util.Set;
import tools.jackson.databind.node.ObjectNode;

/** The JSON of {@code firebase auth:export}. */
final class Firebase {
    /** "REDACTED" in base64, which stands in for a hash that the exporter wasn't allowed to read. */
    private static final String NO_HASH = "UkVEQUNURUQ=";

    private static final Set<String> OWN_PROVIDERS = Set.of("password", "phone");

    private final Reading reading;

    Firebase(Reading reading) {
        this.reading = reading;
    }

    void read(TextFile file) {
        new JsonFile(reading.begin(file)).rowsUnder("users", row -> reading.user(row, this::untangle));
    }

    private ObjectNode untangle(ObjectNode user) {
        Fields fields = Fields.of(user);
        String hash = fields.optionalText("passwordHash");
        if (NO_HASH.equals(hash)) {
            reading.note("Some hashes are redacted in the export, so those users have no password.");
            user.remove("passwordHash");
        } else if (hash != null && fields.has("salt")) {
            user.put("passwordHash", scrypt(fields.text("salt"), hash));
        }
        if (fields.has("customAttributes")) {
            user.set("customAttributes", new Value("customAttributes", fields.value("customAttributes")).parsed());
        }
        if (fields.has("phoneNumber")) {
            // Firebase stores a number only once a code sent to it has come back.
            user.put("phoneVerified", true);
        }
        if (!user.path("mfaInfo").isEmpty()) {
            user.put("secondFactorEnabled", true);
        }
        for (Fields link : fields.objects("providerUserInfo")) {
            if (!OWN_PROVIDERS.contains(link.text("providerId"))) {
                UserDraft.addIdentity(user, link.text("providerId"), link.text("rawId"));
            }
        }
        return user.remove(List.of("salt", "providerUserInfo", "mfaInfo"));
    }

    private String scrypt(String salt, String hash) {
        FirebaseScrypt project = reading.options().firebase();
        if (project == null) {
            throw Problem.invalid("a Firebase hash can't be checked without the project's --signer-key;"
                    + " the Firebase console shows it under Authentication, Users, Password hash parameters");
        }
        return "$fbscrypt$v=1,n=" + project.memoryCost() + ",r=" + project.rounds() + ",p=1,ss="
                + project.saltSeparator() + ",sk=" + project.signerKey() + "$" + salt + "$" + hash;
    }
}
