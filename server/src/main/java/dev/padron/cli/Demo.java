package dev.padron.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.padron.credentials.Credential;
import dev.padron.credentials.HashParams;
import dev.padron.credentials.Tokens;
import dev.padron.documents.Access;
import dev.padron.documents.Names;
import dev.padron.json.Json;
import dev.padron.roles.Role;
import dev.padron.roles.Roles;
import dev.padron.settings.Settings;
import dev.padron.users.NewUser;
import dev.padron.users.Users;
import java.text.Normalizer;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import tools.jackson.databind.node.ObjectNode;

/** Sample data for a first look. */
final class Demo {
    /** Made anew for each store: a known password would be a way into any store that was once a demo. */
    private static final String PASSWORD = "demo-" + HexFormat.of().formatHex(Tokens.randomBytes(8));

    private static final List<String> PEOPLE = List.of(
            "Lily Hernández",
            "Amara Okafor",
            "Jonas Lindqvist",
            "Mei Tanaka",
            "Ravi Iyer",
            "Sofia Rossi",
            "Tomás Ferreira",
            "Yara Haddad");

    private Demo() {}

    /** The body of a call that logs the first sample user in. */
    static String login() {
        return new String(
                Json.bytes(Json.object().put("login", "lily@example.com").put("password", PASSWORD)), UTF_8);
    }

    /** Tells whether it did. */
    static boolean addToEmptyStore(Node node) {
        Access access = node.database().access();
        Credential password = Credential.Verifier.ofSecret(
                HashParams.fresh(Settings.of(access).password().cost()), PASSWORD);
        return access.transact(edit -> {
            if (edit.pathsOf(Users.KIND_NAME, null).findAny().isPresent()) {
                return false;
            }
            Roles.define(edit, "viewer", new Role(List.of("posts:read"), List.of()));
            Roles.define(edit, "editor", new Role(List.of("posts:write"), List.of("viewer")));
            for (String person : PEOPLE) {
                boolean isFirst = person.equals(PEOPLE.getFirst());
                String id = Names.newId();
                Users.create(
                        edit,
                        new NewUser(
                                id,
                                profile(id, person),
                                true,
                                List.of(isFirst ? "editor" : "viewer"),
                                isFirst ? password : null,
                                null,
                                null,
                                null));
            }
            return true;
        });
    }

    private static ObjectNode profile(String id, String person) {
        String[] names = person.split(" ", 2);
        String userName = Normalizer.normalize(names[0], Normalizer.Form.NFD)
                .replaceAll("\\p{M}", "")
                .toLowerCase(Locale.ROOT);
        ObjectNode profile = Json.object().put("id", id).put("userName", userName);
        profile.putObject("name").put("givenName", names[0]).put("familyName", names[1]);
        profile.putArray("emails")
                .addObject()
                .put("value", userName + "@example.com")
                .put("primary", true)
                .put("verified", true);
        profile.putArray("addresses").addObject().put("postalCode", "98038");
        profile.putObject("preferences").put("theme", "dark");
        return profile;
    }
}
