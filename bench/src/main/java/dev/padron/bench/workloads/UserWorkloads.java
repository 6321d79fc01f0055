package dev.padron.bench.workloads;

import dev.padron.bench.load.Call;
import dev.padron.bench.load.Endpoint;
import dev.padron.bench.load.Load;
import dev.padron.bench.population.Person;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** Padron's users, logins, sessions and organisations. */
public final class UserWorkloads {
    /** Hashing is bound by the cores; more callers would only lengthen a queue. */
    static final int HASHING_CONNECTIONS = 8;

    /** Few, because each costs a slow hash to make, and the hash is all that the row measures. */
    static final int PEOPLE_WITH_PASSWORDS = 100;

    private static final int SESSIONS = 20_000;
    private static final int MEMBERS = 1_000;
    private static final String SALT = "c2FsdHNhbHRzYWx0c2FsdA==";
    private static final String PASSWORD_PARAMS = "{\"algorithm\":\"argon2id\",\"memoryKiB\":19456,\"iterations\":2,"
            + "\"parallelism\":1,\"salt\":\"" + SALT + "\"}";

    public static final List<Workload> ALL = List.of(
            Workload.ofCalls("caller-login", stage -> callerLogin(stage.anyone())),
            new Workload("server-login", UserWorkloads::serverLogins),
            Workload.ofCalls("profile-parts", stage -> Mix.profile(stage.anyone(), "?include=all")),
            Workload.ofCalls("lookup", stage -> find(stage.anyone())),
            Workload.ofCalls("scim-read", stage -> scimRead(stage.anyone())),
            new Workload("session-check", UserWorkloads::sessionChecks),
            Workload.ofCalls("session-create", stage -> openSession(stage.anyone())),
            Workload.ofCalls("profile-patch", stage -> patch(stage.anyone())),
            new Workload("members", UserWorkloads::memberUpdates),
            Workload.ofCalls("create", stage -> register(stage.anyone().newcomer())));

    private UserWorkloads() {}

    public static void seed(Endpoint padron, int users) {
        padron.load(users, number -> {
            var person = new Person(number);
            String id = "\"id\":\"" + person.id() + "\"";
            return create(id + "," + person.fields(person.userName()), person).expecting(id);
        });
    }

    public static void visitEveryone(Endpoint padron, int users) {
        padron.load(users, number -> Mix.authorize(new Person(number)));
        padron.load(users, number -> Mix.profile(new Person(number), ""));
    }

    /** Undoes what {@code server-login} sets. */
    public static void restoreHashCost(Endpoint padron) {
        setHashCost(padron, 19_456, 2);
    }

    private static void setHashCost(Endpoint padron, int memoryKiB, int iterations) {
        padron.send(Call.patch(
                "/v1/settings",
                "{\"password\":{\"memoryKiB\":%d,\"iterations\":%d}}".formatted(memoryKiB, iterations)));
    }

    static Call create(String fields, Person person) {
        String credential = "\"passwordHash\":\"" + person.hashInBase64() + "\",\"passwordParams\":" + PASSWORD_PARAMS;
        return Call.post("/v1/users", "{" + fields + "," + credential + "}");
    }

    private static Call register(Person person) {
        String userName = Fresh.userName();
        return create(person.fields(userName), person).expecting(userName);
    }

    private static Call callerLogin(Person person) {
        return Call.post("/v1/authorize/params", "{\"login\":\"" + person.email() + "\"}")
                .expecting(SALT)
                .followedBy(Mix.authorize(person));
    }

    private static Load serverLogins(Stage stage) {
        setHashCost(stage.endpoint(), KeycloakWorkloads.ARGON2_MEMORY_KIB, KeycloakWorkloads.ARGON2_ITERATIONS);
        String password = "\"password\":\"" + new Person(0).password() + "\"";
        var logins = new ArrayList<Call>();
        for (int i = 0; i < PEOPLE_WITH_PASSWORDS; i++) {
            String name = Fresh.userName();
            JsonNode user =
                    stage.endpoint().send(Call.post("/v1/users", "{\"userName\":\"%s\",%s}".formatted(name, password)));
            String body = "{\"login\":\"%s\",%s,\"ip\":\"%s\",\"session\":{}}".formatted(name, password, Mix.IP);
            logins.add(Call.post("/v1/authorize", body)
                    .expecting(user.required("id").asString()));
        }
        return stage.flatOut(HASHING_CONNECTIONS, () -> stage.anyOf(logins));
    }

    private static Call find(Person person) {
        return Call.get("/v1/users/by/email/" + person.email()).expecting(person.id());
    }

    private static Call scimRead(Person person) {
        return Call.get("/scim/v2/Users/" + person.id()).expecting(person.email());
    }

    static Call patch(Person person) {
        String visit = "\"lastVisit\":" + Fresh.number();
        return Call.patch("/v1/users/" + person.id(), "{" + visit + "}").expecting(visit);
    }

    static Call openSession(Person person) {
        return Call.post("/v1/sessions", "{\"userId\":\"" + person.id() + "\"}").expecting("\"token\"");
    }

    private static Load sessionChecks(Stage stage) {
        Endpoint padron = stage.endpoint();
        int count = stage.atMost(SESSIONS);
        defineRoles(padron);
        padron.sendAll(count, n -> Call.put("/v1/users/" + new Person(n).id() + "/roles", "{\"roles\":[\"editor\"]}"));
        List<String> tokens = padron.sendAll(count, n -> openSession(new Person(n))).stream()
                .map(session -> session.required("token").asString())
                .toList();
        return stage.flatOut(() -> {
            Person person = stage.anyoneAmong(count);
            String body = "{\"token\":\"" + tokens.get(person.number()) + "\",\"include\":[\"permissions\"]}";
            return Call.post("/v1/sessions/check", body).expecting(List.of(person.id(), "posts:read"));
        });
    }

    private static Load memberUpdates(Stage stage) {
        defineRoles(stage.endpoint());
        stage.endpoint().send(Call.put("/v1/organizations/acme", "{\"name\":\"Acme\"}"));
        int members = stage.atMost(MEMBERS);
        // The members take turns, and each round gives them the other role, so that every write is a change.
        return stage.flatOut(() -> {
            long turn = Fresh.number();
            String role = turn / members % 2 == 0 ? "viewer" : "editor";
            String path = "/v1/organizations/acme/members/" + new Person((int) (turn % members)).id();
            return Call.put(path, "{\"roles\":[\"" + role + "\"]}").expecting(role);
        });
    }

    private static void defineRoles(Endpoint padron) {
        padron.send(Call.put("/v1/roles/viewer", "{\"permissions\":[\"posts:read\"]}"));
        padron.send(Call.put("/v1/roles/editor", "{\"permissions\":[\"posts:write\"],\"includes\":[\"viewer\"]}"));
    }
}
