package dev.padron.transfer.formats;

import dev.padron.json.Fields;
import dev.padron.json.Json;
import dev.padron.problem.Problem;
import dev.padron.transfer.files.JsonFile;
import dev.padron.transfer.files.Row;
import dev.padron.transfer.files.TextFile;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import tools.jackson.databind.node.ObjectNode;

/** The files of {@code kc.sh export}, for one realm. */
final class Keycloak {
    /** State that means nothing outside Keycloak, or that has been moved elsewhere in the record. */
    private static final List<String> DROPPED = List.of(
            "totp",
            "notBefore",
            "disableableCredentialTypes",
            "access",
            "realmRoles",
            "clientRoles",
            "groups",
            "federatedIdentities");

    private final KeycloakRealm realm = new KeycloakRealm();
    private final Reading reading;

    Keycloak(Reading reading) {
        this.reading = reading;
    }

    void read(List<TextFile> files) {
        requireOneRealm(files);
        for (TextFile file : files) {
            ObjectNode definitions = new JsonFile(file).members(Set.of("roles", "groups"));
            try {
                realm.add(Fields.of(definitions));
            } catch (Problem problem) {
                throw problem.at(file.toString());
            }
        }
        realm.define(new Row.Place(files.getFirst().toString(), 1), reading.sink());
        for (TextFile file : files) {
            new JsonFile(reading.begin(file)).rowsUnder("users", this::readUser);
        }
    }

    private static void requireOneRealm(List<TextFile> files) {
        Set<String> realms = new TreeSet<>();
        for (TextFile file : files) {
            String name =
                    new JsonFile(file).members(Set.of("realm")).path("realm").stringValue(null);
            if (name == null) {
                throw Problem.invalid(file + " is not the export of one realm; export with --realm NAME");
            }
            realms.add(name);
        }
        if (realms.size() > 1) {
            throw Problem.invalid("the files hold the realms " + String.join(" and ", realms)
                    + ", whose users and roles would mix; name one realm's files, such as FOLDER/NAME-*.json");
        }
    }

    private void readUser(Row row) {
        if (row instanceof Row.Good good && good.fields().hasNonNull("serviceAccountClientId")) {
            reading.note("Service accounts were left out; services use API keys.");
        } else {
            reading.user(row, this::untangle);
        }
    }

    private ObjectNode untangle(ObjectNode user) {
        Fields fields = Fields.of(user);
        if (fields.flag("totp", false)) {
            user.put("secondFactorEnabled", true);
        }
        KeycloakCredentials.untangle(user);
        for (Fields link : fields.objects("federatedIdentities")) {
            UserDraft.addIdentity(user, link.text("identityProvider"), link.text("userId"));
        }
        // In Keycloak a group's roles count everywhere, so they are granted outright as well as in the organisation.
        Set<String> roles = new LinkedHashSet<>(KeycloakRealm.grantedTo(fields));
        for (String path : fields.texts("groups")) {
            KeycloakRealm.Group group = realm.group(path);
            roles.addAll(group.roles());
            user.withArrayProperty("organizations")
                    .addObject()
                    .put("id", group.id())
                    .set("roles", Json.strings(group.roles()));
        }
        if (user.path("requiredActions").isEmpty()) {
            user.remove("requiredActions");
        }
        return user.remove(DROPPED).set("roles", Json.strings(roles));
    }
}
