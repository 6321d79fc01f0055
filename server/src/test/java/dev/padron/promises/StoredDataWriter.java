package dev.padron.promises;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.padron.identity.authentication.totp.Totp;
import dev.padron.json.Json;
import dev.padron.storage.StoreFormat;
import dev.padron.storage.rocksdb.RocksDisk;
import dev.padron.testing.Caller;
import dev.padron.testing.Commands;
import dev.padron.testing.Reply;
import dev.padron.testing.TestClock;
import dev.padron.testing.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.codec.binary.Base32;
import org.apache.commons.codec.digest.DigestUtils;
import org.bouncycastle.crypto.generators.OpenBSDBCrypt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.node.ObjectNode;

/**
 * Writes the files that {@link StoredDataTest} opens. Run it once for each new format version, with {@code mvn test
 * -Dtest=StoredDataWriter -Dsurefire.failIfNoSpecifiedTests=false}. It never replaces a version's files.
 */
class StoredDataWriter {
    private static final List<String> READS = List.of(
            "/v1/settings",
            "/v1/keys",
            "/v1/kinds",
            "/v1/users/ann?include=all",
            "/v1/users/ann/sessions",
            "/v1/users/ann/permissions",
            "/v1/users/guarded/totp",
            "/v1/users/held/hold",
            "/v1/users/locked/login",
            "/v1/users?q=hernan",
            "/v1/users/by/identity/google:123",
            "/v1/users/by/phone/%2B12025550143",
            "/v1/users/by/twitter/ann",
            "/v1/organizations?parent=acme",
            "/v1/organizations/team/members",
            "/v1/export?kind=users&credentials=true",
            "/v1/export?kind=roles",
            "/v1/export?kind=organizations",
            "/v1/export?kind=beers",
            "/v1/tree/users/ann",
            "/v1/tree/breweries/north",
            "/v1/documents/beers/amber?expand=brewery",
            "/v1/history/beers/stout",
            "/v1/counters/orders",
            "/v1/audit?target=users/ann",
            "/v1/audit?target=roles/editor");

    private final TestClock clock = new TestClock();
    private final ObjectNode notes = Json.object();
    private TestServer server;
    private Caller api;

    @Test
    void write(@TempDir Path folder) throws IOException {
        Path target =
                Files.createDirectory(Path.of("src/test/resources/dev/padron/promises/format-" + StoreFormat.VERSION));
        Path store = folder.resolve("store");
        server = new TestServer(RocksDisk.openEngine(store), clock);
        try {
            api = server.admin();
            addConfiguration();
            addUsers();
            addSecondFactors();
            addSessionsAndTokens();
            addProvisioning();
            addDocuments();
            Format2Records.store(server, api, notes);
            leaveWorkUnfinished();
            new Commands(server, folder)
                    .run("backup", target.resolve("backup.padron"))
                    .expect(0);
            recordResponses();
        } finally {
            server.close();
        }
        keepDataFiles(store, Files.createDirectory(target.resolve("store")));
        Files.writeString(target.resolve("notes.json"), notes.toPrettyString() + "\n");
    }

    private void addConfiguration() {
        notes.put("trimmedCursor", api.get("/v1/changes?cursor=now").at("/cursor"));
        notes.put(
                "key",
                api.post("/v1/keys", "{'name': 'sample', 'scopes': ['admin']}").at("/key"));
        api = Caller.of(server.url(), notes.get("key").stringValue());
        api.patch("/v1/settings", "{'retention': {'inactiveFor': 'P1Y'}, 'lockout': {'failures': 2}}")
                .expect(200);
        api.put("/v1/roles/viewer", "{'permissions': ['posts:read']}").expect(201);
        api.put("/v1/roles/editor", "{'permissions': ['posts:write'], 'includes': ['viewer']}")
                .expect(201);
        api.put("/v1/kinds/users", "{'indexes': [['city']], 'unique': {'twitter': 'handles.twitter'}}")
                .expect(200);
        api.put("/v1/kinds/beers", """
                {'indexes': [['style', 'abv'], ['tags']], 'unique': {'code': 'code'}, 'history': 'P1Y',
                 'schema': {'required': ['abv']}}""").expect(200);
        api.put("/v1/organizations/acme", "{'name': 'Acme'}").expect(201);
        api.put("/v1/organizations/team", "{'name': 'Team', 'parent': 'acme'}").expect(201);
        clock.advance("P8D");
        notes.put("cursor", api.get("/v1/changes?cursor=now").at("/cursor"));
    }

    private void addUsers() {
        api.with("Actor", "Mira")
                .post("/v1/users", """
                {'id': 'ann', 'userName': 'ann', 'name': {'familyName': 'Hernández'}, 'city': 'Lyon',
                 'emails': [{'value': 'ann@example.com'}, {'value': 'old@example.com'}], 'handles': {'twitter': 'ann'},
                 'phoneNumbers': [{'value': '+1 202 555 0143', 'verified': true}], 'roles': ['editor'],
                 'identities': [{'provider': 'google', 'subject': '123'}], 'password': '%s'}""", StoredDataTest.PASSWORD)
                .expect(201);
        api.put("/v1/users/ann/security-questions", "{'questions': [{'question': 'Pet?', 'answer': 'Rex'}]}")
                .expect(200);
        api.put("/v1/organizations/team/members/ann", "{'roles': ['viewer']}").expect(201);
        for (String id : List.of("guarded", "enrolling", "locked", "disabled", "erased")) {
            api.post("/v1/users", "{'id': '%1$s', 'userName': '%1$s', 'password': '%2$s'}", id, StoredDataTest.PASSWORD)
                    .expect(201);
        }
        api.put("/v1/users/disabled/enabled", "{'enabled': false}").expect(200);
        for (String id : List.of("silent", "held")) {
            api.post("/v1/users", "{'id': '%1$s', 'userName': '%1$s', 'createdAt': '2020-01-01T00:00:00Z'}", id)
                    .expect(201);
        }
        api.put("/v1/users/held/hold", "{'hold': true}").expect(200);
        for (int guess = 0; guess < 2; guess++) {
            api.post("/v1/authorize", "{'login': 'locked', 'password': 'wrong'}")
                    .expectDenied();
        }
        notes.put(
                "madeUpSalt",
                api.post("/v1/authorize/params", "{'login': 'nobody'}").at("/salt"));

        String records = Caller.json(
                "{'records': [{'userName': 'bcrypt', 'importedHash': '%s'}, {'userName': 'md5', 'importedHash': 'md5$salt$%s'}]}",
                OpenBSDBCrypt.generate(StoredDataTest.PASSWORD.getBytes(UTF_8), new byte[16], 4),
                DigestUtils.md5Hex("salt" + StoredDataTest.PASSWORD));
        api.send("POST", "/v1/import", records).expect(200);
        notes.put("import", records);
    }

    private void addSecondFactors() {
        String secret = api.post("/v1/users/guarded/totp", "{'issuer': 'Shop'}").at("/secret");
        String code = new Totp(new Base32().decode(secret), "SHA1", 6, 30)
                .codeAt(clock.instant().getEpochSecond() / 30);
        Reply confirmed = api.post("/v1/users/guarded/totp/confirm", "{'totp': '%s'}", code);
        notes.put("totpSecret", secret)
                .put("recoveryCode", confirmed.at("/recoveryCodes/0"))
                .put("spareRecoveryCode", confirmed.at("/recoveryCodes/1"));
        notes.put(
                "enrolmentSecret",
                api.post("/v1/users/enrolling/totp", "{'issuer': 'Shop'}").at("/secret"));
    }

    private void addSessionsAndTokens() {
        Reply login = api.post(
                "/v1/authorize",
                "{'login': 'ann', 'password': '%s', 'ip': '203.0.113.9', 'session': {'data': {'theme': 'dark'}}}",
                StoredDataTest.PASSWORD);
        notes.put("session", login.at("/session/token"));
        notes.put(
                "anonymousSession",
                api.post("/v1/sessions", "{'data': {'cart': [1]}}").at("/token"));

        String verify = "{'purpose': 'verify-email', 'value': '%s'}";
        notes.put(
                "voidToken",
                api.post("/v1/users/ann/tokens", verify, "old@example.com").at("/token"));
        api.patch("/v1/users/ann", "{'emails': [{'value': 'ann@example.com'}]}").expect(200);
        api.patch("/v1/users/ann", "{'emails': [{'value': 'ann@example.com'}, {'value': 'old@example.com'}]}")
                .expect(200);
        notes.put(
                "resetToken",
                api.post("/v1/users/ann/tokens", "{'purpose': 'reset-password'}")
                        .at("/token"));
    }

    private void addProvisioning() {
        String key = api.post("/v1/keys", "{'name': 'provider', 'scopes': ['scim'], 'organization': 'acme'}")
                .at("/key");
        Caller provider = Caller.of(server.url(), key);
        String user = provider.post("/scim/v2/Users", "{'userName': 'provided', 'externalId': 'x1'}")
                .expect(201)
                .at("/id");
        provider.post("/scim/v2/Groups", "{'displayName': 'Sales', 'members': [{'value': '%s'}]}", user)
                .expect(201);
        notes.put("scimKey", key);
    }

    private void addDocuments() {
        api.put("/v1/documents/breweries/north", "{'name': 'North'}").expect(201);
        api.put("/v1/documents/beers/amber", """
                {'style': 'ale', 'abv': 5.20, 'code': 'A', 'tags': ['red', 'malty'], 'brewery': {'$ref': 'breweries/north'}}""").expect(201);
        api.put("/v1/documents/beers/stout", "{'style': 'ale', 'abv': 7}").expect(201);
        notes.put("earlier", clock.instant().toString());
        clock.advance("PT1M");
        api.patch("/v1/documents/beers/stout", "{'abv': 8}").expect(200);
        api.post(
                        "/v1/transactions",
                        "{'operations': [{'op': 'move', 'path': 'beers/amber', 'to': 'breweries/north/beers/amber'}]}")
                .expect(200);
        api.put("/v1/documents/users/ann/carts/current?ttl=PT1H", "{'fate': 'to expire'}")
                .expect(201);
        api.with("Idempotency-Key", "first")
                .post("/v1/counters/orders", "{'by': 1001}")
                .expect(200);
    }

    /** An index that is still to be built, and an erasure too large for one commit. */
    private void leaveWorkUnfinished() {
        server.runBackgroundJobs();
        api.put("/v1/kinds/breweries", "{'indexes': [['name']]}").expect(200);
        for (int id = 0; id < 34; id++) {
            api.put("/v1/documents/users/erased/notes/" + id, "{'fate': 'to be erased'}")
                    .expect(201);
        }
        api.delete("/v1/users/erased").expect(204);
    }

    private void recordResponses() {
        notes.put("now", clock.instant().toString());
        ObjectNode answers = notes.putObject("answers");
        Stream.concat(READS.stream(), Format2Records.READS.stream())
                .forEach(target -> answers.set(target, StoredDataTest.answer(api, target)));
        Caller provider = Caller.of(server.url(), notes.get("scimKey").stringValue());
        ObjectNode scimAnswers = notes.putObject("scimAnswers");
        // A resource's meta.version depends on the server's port.
        for (String target :
                List.of("/scim/v2/Users?excludedAttributes=meta", "/scim/v2/Groups?excludedAttributes=meta")) {
            scimAnswers.set(target, StoredDataTest.answer(provider, target));
        }
    }

    /**
     * Copies only the data files. RocksDB's info log and options files describe the machine, and lock files are empty.
     */
    private static void keepDataFiles(Path store, Path target) throws IOException {
        try (Stream<Path> files = Files.list(store)) {
            for (Path file : files.toList()) {
                if (!file.getFileName().toString().matches("(CLAIM|LOCK|LOG|OPTIONS).*")) {
                    Files.copy(file, target.resolve(file.getFileName()));
                }
            }
        }
    }
}
