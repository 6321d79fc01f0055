package dev.padron.transfer.formats;

import dev.padron.json.Fields;
import dev.padron.transfer.files.Join;
import dev.padron.transfer.files.JsonFile;
import dev.padron.transfer.files.Row;
import dev.padron.transfer.files.TextFile;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** Auth0's bulk import file, its profile export, and the file of hashes that its support sends. */
final class Auth0 {
    private final Reading reading;

    Auth0(Reading reading) {
        this.reading = reading;
    }

    static boolean isRecord(ObjectNode record) {
        return isHash(record)
                || profileId(record).contains("|")
                || Stream.of("custom_password_hash", "app_metadata", "user_metadata", "mfa_factors", "multifactor")
                        .anyMatch(record::has);
    }

    void read(List<TextFile> files) {
        if (files.stream().noneMatch(Auth0::holdsHashes)) {
            files.forEach(file -> new JsonFile(reading.begin(file)).rows(row -> reading.user(row, Auth0::untangle)));
            return;
        }
        try (Join join = new Join(files)) {
            for (TextFile file : files) {
                new JsonFile(reading.begin(file)).rows(row -> {
                    if (row instanceof Row.Good good && !id(good.fields()).isEmpty()) {
                        join.add(id(good.fields()), good);
                    } else {
                        reading.user(row, Auth0::untangle);
                    }
                });
            }
            join.groups(this::readJoined);
        }
    }

    private void readJoined(List<Row.Good> rows) {
        List<Row.Good> hashes =
                rows.stream().filter(row -> isHash(row.fields())).toList();
        List<Row.Good> profiles =
                rows.stream().filter(row -> !isHash(row.fields())).toList();
        for (Row.Good row : profiles.isEmpty() ? hashes : profiles) {
            ObjectNode user = row.fields();
            if (profiles.isEmpty()) {
                user.put("id", id(user)).remove(List.of("_id", "alt_id"));
            } else if (!hashes.isEmpty()) {
                user.set("passwordHash", hashes.getLast().fields().get("passwordHash"));
            }
            reading.user(row, Auth0::untangle);
        }
    }

    private static boolean holdsHashes(TextFile file) {
        AtomicBoolean found = new AtomicBoolean();
        new JsonFile(file).sample(record -> found.compareAndSet(false, isHash(record)));
        return found.get();
    }

    private static boolean isHash(ObjectNode record) {
        return record.path("_id").has("$oid") && (record.has("passwordHash") || record.has("tenant"));
    }

    private static String id(ObjectNode record) {
        if (!isHash(record)) {
            return profileId(record);
        }
        return "auth0|"
                + record.path("alt_id").stringValue(record.at("/_id/$oid").stringValue(""));
    }

    private static String profileId(ObjectNode record) {
        return record.path(record.has("user_id") ? "user_id" : DottedPaths.nameIn(record, "id"))
                .stringValue("");
    }

    private static ObjectNode untangle(ObjectNode user) {
        Fields fields = Fields.of(user);
        if (fields.has("custom_password_hash")) {
            user.put("importedHash", Auth0Hash.text(fields.object("custom_password_hash")));
        }
        List<Fields> factors = fields.objects("mfa_factors");
        if (!factors.isEmpty() || !user.path("multifactor").isEmpty()) {
            user.put("secondFactorEnabled", true);
        }
        factors.stream()
                .filter(factor -> factor.has("totp"))
                .findFirst()
                .ifPresent(
                        factor -> user.put("totpSecret", factor.object("totp").text("secret")));
        untangleIdentities(user, fields.objects("identities"));
        return user.remove(List.of("custom_password_hash", "mfa_factors"));
    }

    /** The provider called auth0 is the password itself, and those called email and sms are the user's own logins. */
    private static void untangleIdentities(ObjectNode user, List<Fields> links) {
        user.remove("identities");
        String[] own = profileId(user).split("\\|", 2);
        if (links.isEmpty() && own.length == 2) {
            addIdentity(user, own[0], own[1]);
        }
        for (Fields link : links) {
            addIdentity(user, link.text("provider"), new Value(link.path("user_id"), link.value("user_id")).text());
        }
    }

    private static void addIdentity(ObjectNode user, String provider, String subject) {
        if (!List.of("auth0", "email", "sms").contains(provider)) {
            UserDraft.addIdentity(user, provider, subject);
        }
    }
}
