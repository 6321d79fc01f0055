package dev.padron.promises;

import dev.padron.testing.Caller;
import dev.padron.testing.PrehashedUsers;
import dev.padron.testing.Reply;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/**
 * A stored value that one client overwrites repeatedly, each time with the next serial number.
 *
 * @param write stores a serial number; it is safe to retry after a lost response
 * @param holds whether the value, and all its lookups and index entries, show that serial number
 */
record Register(
        String name, boolean isInFeed, BiFunction<Caller, Integer, Reply> write, BiPredicate<Caller, Integer> holds) {

    /** Creates one register of each type in an empty store. Together they cover every write path. */
    static List<Register> mixed(Caller api) {
        api.put("/v1/kinds/parts", "{'indexes': [['owner', 'serial']], 'unique': {'tag': 'tag'}, 'history': 'PT5S'}")
                .expect(200);
        return List.of(
                transaction("left"),
                transaction("right"),
                userName(PrehashedUsers.createUser(api, "renamed")),
                createdAndDeletedUser(),
                lastLogin(PrehashedUsers.createUser(api, "regular")),
                sessionData(api),
                counter(),
                codeSignUp(),
                identitySignUp(),
                suspension(PrehashedUsers.createUser(api, "suspended")),
                invitation(api));
    }

    /** Three documents in three entity groups. */
    static Register transaction(String owner) {
        String put = "{'op': 'put', 'path': 'parts/%1$s-%2$s', 'body': {'owner': '%1$s', 'serial': %3$d, "
                + "'tag': '%1$s-%2$s-%3$d'}}";
        List<String> parts = List.of("a", "b", "c");
        String query = "{'kind': 'parts', 'filter': 'owner eq \\'%s\\' and serial eq %d'}";
        return new Register(
                "the transaction " + owner,
                true,
                (api, serial) -> api.post(
                        "/v1/transactions",
                        "{'operations': %s}",
                        Caller.json(parts.stream()
                                .map(part -> put.formatted(owner, part, serial))
                                .toList()
                                .toString())),
                (api, serial) -> api.post("/v1/query", query, owner, serial)
                        .items("/body/serial")
                        .equals(Collections.nCopies(parts.size(), serial.toString())));
    }

    static Register lastLogin(String user) {
        String login = "{'userId': '%s', 'passwordHash': '%s', 'ip': '%s'}";
        return new Register(
                "the last login",
                false,
                (api, serial) -> api.post("/v1/authorize", login, user, PrehashedUsers.HASH, address(serial)),
                (api, serial) -> shows(api.get("/v1/users/" + user + "/login"), "/lastIp", address(serial)));
    }

    /** Uses a client-computed hash, so that logins are cheap. */
    private static Register userName(String user) {
        return new Register(
                "the user name",
                true,
                (api, serial) -> api.patch("/v1/users/" + user, "{'userName': 'name-%d'}", serial),
                (api, serial) -> shows(api.get("/v1/users/by/userName/name-" + serial), "/id", user)
                        && areAbsent(api, "/v1/users/by/userName/name-" + (serial - 1)));
    }

    /** An odd serial creates a user, and the next deletes it. */
    private static Register createdAndDeletedUser() {
        String guest = "{'id': 'guest-%1$d', 'emails': [{'value': 'guest-%1$d@example.com'}], 'serial': %1$d}";
        String byEmail = "/v1/users/by/email/guest-%d@example.com";
        return new Register(
                "the guest",
                true,
                (api, serial) -> serial % 2 == 1
                        ? api.with("Idempotency-Key", "guest-" + serial).post("/v1/users", guest, serial)
                        : api.delete("/v1/users/guest-" + (serial - 1)),
                (api, serial) -> serial % 2 == 1
                        ? shows(api.get(byEmail.formatted(serial)), "/serial", serial)
                        : areAbsent(
                                api,
                                "/v1/users/guest-" + (serial - 1),
                                byEmail.formatted(serial - 1),
                                byEmail.formatted(serial + 1)));
    }

    private static Register sessionData(Caller setUp) {
        String token = setUp.post("/v1/sessions", "{'userId': '%s'}", PrehashedUsers.createUser(setUp, "shopper"))
                .expect(201)
                .at("/token");
        return new Register(
                "the session",
                false,
                (api, serial) -> api.post("/v1/sessions/update", "{'token': '%s', 'data': {'n': %d}}", token, serial),
                (api, serial) -> shows(api.post("/v1/sessions/check", "{'token': '%s'}", token), "/data/n", serial));
    }

    /** The count is correct only if a retried increment is applied once. */
    private static Register counter() {
        return new Register(
                "the counter",
                true,
                (api, serial) -> api.with("Idempotency-Key", "count-" + serial).post("/v1/counters/serial", "{}"),
                (api, serial) -> shows(api.get("/v1/counters/serial"), "/value", serial));
    }

    /** The second call spends the code and creates the user in one commit. */
    private static Register codeSignUp() {
        // Several kills in a row between the two calls use up the codes that an address may be sent, so it changes
        // then.
        Map<Integer, Integer> addressesUsedUp = new ConcurrentHashMap<>();
        IntFunction<String> email =
                serial -> "code-%d-%d@example.com".formatted(serial, addressesUsedUp.getOrDefault(serial, 0));
        String byEmail = "/v1/users/by/email/";
        return new Register(
                "the sign-up with a code",
                true,
                (api, serial) -> {
                    Reply issued = api.post("/v1/codes", "{'to': '%s'}", email.apply(serial));
                    if (issued.text().contains("\"throttled\"")) {
                        addressesUsedUp.merge(serial, 1, Integer::sum);
                        issued = api.post("/v1/codes", "{'to': '%s'}", email.apply(serial));
                    }
                    return issued.status() == 201
                            ? api.post(
                                    "/v1/authorize",
                                    "{'login': '%s', 'code': '%s', 'create': {}}",
                                    issued.at("/to"),
                                    issued.at("/code"))
                            : issued;
                },
                (api, serial) -> shows(api.get(byEmail + email.apply(serial)), "/emails/0/verified", true)
                        && areAbsent(api, byEmail + email.apply(serial + 1)));
    }

    /** Creates a user, an identity, a session and a known device in one commit. */
    private static Register identitySignUp() {
        String login = "{'identity': {'provider': 'google', 'subject': '%d'}, 'create': {}, 'session': {}, "
                + "'rememberDevice': 'known'}";
        String byIdentity = "/v1/users/by/identity/google:";
        return new Register(
                "the sign-up with an identity",
                true,
                (api, serial) -> api.post("/v1/authorize", login, serial),
                (api, serial) -> hasSessionAndDevice(api, api.get(byIdentity + serial))
                        && areAbsent(api, byIdentity + (serial + 1)));
    }

    private static boolean hasSessionAndDevice(Caller api, Reply user) {
        return user.status() != 404
                && Stream.of("/sessions", "/devices")
                        .map(list -> api.get("/v1/users/" + user.at("/id") + list))
                        .noneMatch(reply -> reply.items("/id").isEmpty());
    }

    private static Register suspension(String user) {
        return new Register(
                "the suspension",
                true,
                (api, serial) ->
                        api.put("/v1/users/" + user + "/enabled", "{'enabled': false, 'reason': '%d'}", serial),
                (api, serial) -> shows(api.get("/v1/users/" + user + "/login"), "/suspension/reason", serial));
    }

    /** Each invitation replaces the one before, since they have one address. */
    private static Register invitation(Caller setUp) {
        setUp.put("/v1/organizations/acme", "{}").expect(201);
        String invitations = "/v1/organizations/acme/invitations";
        IntFunction<String> end = serial ->
                Instant.parse("2100-01-01T00:00:00Z").plusSeconds(serial).toString();
        return new Register(
                "the invitation",
                true,
                (api, serial) -> api.post(
                        invitations, "{'email': 'pat@example.com', 'membershipExpiresAt': '%s'}", end.apply(serial)),
                (api, serial) ->
                        api.get(invitations).items("/membershipExpiresAt").equals(List.of(end.apply(serial))));
    }

    private static String address(int serial) {
        return "10.%d.%d.%d".formatted(serial >> 16, (serial >> 8) & 255, serial & 255);
    }

    private static boolean shows(Reply reply, String pointer, Object value) {
        return reply.status() != 404 && reply.expect(200).at(pointer).equals(value.toString());
    }

    private static boolean areAbsent(Caller api, String... targets) {
        return Stream.of(targets).allMatch(target -> api.get(target).status() == 404);
    }
}
