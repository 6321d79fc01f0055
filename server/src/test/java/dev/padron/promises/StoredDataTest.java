package dev.padron.promises;

import static org.assertj.core.api.Assertions.assertThat;

import dev.padron.cli.StoreMigrations;
import dev.padron.documents.upgrade.Migration;
import dev.padron.identity.authentication.totp.Totp;
import dev.padron.json.Json;
import dev.padron.storage.Engine;
import dev.padron.storage.rocksdb.RocksDisk;
import dev.padron.testing.Backups;
import dev.padron.testing.Caller;
import dev.padron.testing.Commands;
import dev.padron.testing.Reply;
import dev.padron.testing.TestClock;
import dev.padron.testing.TestEngine;
import dev.padron.testing.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.codec.binary.Base32;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/**
 * Checks that data stored in each released format still opens completely. {@link StoredDataWriter} wrote the files, and recorded
 * the secrets and the expected responses. Never regenerate them: a failure here needs a migration.
 */
class StoredDataTest {
    static final String PASSWORD = "correct horse battery staple";

    enum Source {
        STORE,
        BACKUP_IN_ROCKSDB,
        BACKUP_IN_POSTGRESQL
    }

    @TempDir
    Path folder;

    private final TestClock clock = new TestClock();
    private Path files;
    private JsonNode notes;

    private TestServer server;
    private Caller api;

    @ParameterizedTest(name = "format {0}, from {1}")
    @CsvSource({
        "1, STORE",
        "1, BACKUP_IN_ROCKSDB",
        "1, BACKUP_IN_POSTGRESQL",
        "2, STORE",
        "2, BACKUP_IN_ROCKSDB",
        "2, BACKUP_IN_POSTGRESQL"
    })
    void everyRecordStillWorks(int format, Source source) throws Exception {
        open(format, source);
        readsReturnTheRecordedResponses();
        statisticsCountTheStoredUsers();
        theFeedGoesOnUnlessItWasRestored(source);
        indexesUniqueValuesAndIdempotencyKeysStillApply();
        credentialsStillWork();
        sessionsAndTokensAreStillValid();
        if (format >= 2) {
            Format2Records.assertStillWork(api, notes);
        }
        unfinishedAndScheduledWorkIsDone();
        if (format >= 2) {
            Format2Records.assertScheduledWorkIsDone(server, api, notes);
        }
    }

    /** Otherwise a later migration could leave a plain copy of a secret in the engine's files. */
    @Test
    void theUpgradeFromFormat1EndsByEncryptingAndPurging() {
        assertThat(StoreMigrations.THIS_RELEASE.migrations())
                .filteredOn(migration -> migration.format() == 2)
                .extracting(Migration::name)
                .endsWith("encrypt secrets", "purge deleted data");
    }

    @AfterEach
    void close() {
        if (server != null) {
            server.close();
        }
    }

    private void open(int format, Source source) throws IOException {
        files = Path.of("src/test/resources/dev/padron/promises/format-" + format);
        notes = Json.parse(Files.readString(files.resolve("notes.json")));
        clock.advance(
                Duration.between(clock.instant(), Instant.parse(note("now"))).toString());
        Engine engine = switch (source) {
            case STORE -> copyOfStore();
            case BACKUP_IN_ROCKSDB -> restored(TestEngine.ROCKSDB);
            case BACKUP_IN_POSTGRESQL -> restored(TestEngine.POSTGRESQL);
        };
        server = new TestServer(engine, clock);
        api = Caller.of(server.url(), note("key"));
    }

    private void readsReturnTheRecordedResponses() {
        Caller provider = Caller.of(server.url(), note("scimKey"));

        notes.get("answers").forEachEntry((target, then) -> assertHolds(target, answer(api, target), then));
        notes.get("scimAnswers").forEachEntry((target, then) -> assertHolds(target, answer(provider, target), then));
        assertThat(api.get("/v1/documents/beers/stout?asOf=" + note("earlier")).at("/abv"))
                .isEqualTo("7");
        assertThat(api.post("/v1/authorize/params", "{'login': 'nobody'}").at("/salt"))
                .isEqualTo(note("madeUpSalt"));
        new Commands(server, folder).run("verify").expect(0, "no faults");
    }

    private void statisticsCountTheStoredUsers() {
        List<String> users = api.get("/v1/users").items("/id");
        JsonNode stats = api.get("/v1/stats").expect(200).json();

        assertThat(stats.get("users").asInt()).isEqualTo(users.size());
        assertThat(stats.findValuesAsString("deleted")).containsOnlyOnce("1");
        assertThat(api.get("/v1/users?sort=-createdAt").items("/id")).containsExactlyInAnyOrderElementsOf(users);
    }

    private void credentialsStillWork() {
        Stream.of("ann", "+12025550143", "bcrypt", "md5")
                .forEach(login -> logIn(login).expect(200));
        logIn("locked").expectDenied();
        logIn("erased").expectDenied();
        logIn("disabled").expectProblem(403, "disabled");
        logIn("guarded").expectProblem(403, "second-factor-required");

        String second = "{'login': 'guarded', 'password': '%s', '%s': '%s'}";
        api.post("/v1/authorize", second, PASSWORD, "totp", codeOf("totpSecret"))
                .expect(200);
        api.post("/v1/authorize", second, PASSWORD, "recoveryCode", note("recoveryCode"))
                .expect(200);
        api.post("/v1/users/enrolling/totp/confirm", "{'totp': '%s'}", codeOf("enrolmentSecret"))
                .expect(200);

        String question = api.get("/v1/users/ann/security-questions").at("/questions/0/id");
        api.post("/v1/users/ann/security-questions/verify", "{'answers': [{'id': '%s', 'answer': 'Rex'}]}", question)
                .expect(200);
    }

    private void sessionsAndTokensAreStillValid() {
        assertThat(check("session").at("/data/theme")).isEqualTo("dark");
        assertThat(check("anonymousSession").at("/data/cart/0")).isEqualTo("1");

        api.post("/v1/tokens/redeem", "{'token': '%s', 'purpose': 'verify-email'}", note("voidToken"))
                .expectDenied();
        api.post(
                        "/v1/tokens/redeem",
                        "{'token': '%s', 'purpose': 'reset-password', 'password': 'another %s'}",
                        note("resetToken"),
                        PASSWORD)
                .expect(200);
        check("session").expectDenied();
    }

    private void indexesUniqueValuesAndIdempotencyKeysStillApply() {
        Reply ales = api.post(
                "/v1/query", "{'kind': 'beers', 'filter': 'style eq \\'ale\\'', 'sort': ['-abv'], 'explain': true}");
        assertThat(ales.items("/path")).containsExactly("beers/stout", "breweries/north/beers/amber");
        assertThat(ales.at("/explain/index/0")).isEqualTo("style");

        api.put("/v1/documents/beers/copy", "{'abv': 1, 'code': 'a'}").expectProblem(409, "taken");
        api.put("/v1/documents/beers/copy", "{}").expectProblem(422, "invalid", "abv");
        api.post("/v1/users", "{'userName': 'ANN'}").expectProblem(409, "taken");
        api.post("/v1/users", "{'id': 'erased', 'userName': 'erased'}").expectProblem(409, "taken", "deleted");

        api.with("Idempotency-Key", "first")
                .post("/v1/counters/orders", "{'by': 1001}")
                .expectJson("{'value': 1001}");
        api.send("POST", "/v1/import", note("import"))
                .expectJson("{'results': [{'result': 'unchanged'}, {'result': 'unchanged'}]}");
    }

    private void theFeedGoesOnUnlessItWasRestored(Source source) {
        Reply changes = api.get("/v1/changes?limit=1000&cursor=" + note("cursor"));

        if (source == Source.STORE) {
            assertThat(changes.items("/path")).startsWith("users/ann").contains("counters/orders", "users/erased");
        } else {
            changes.expectProblem(410, "gone");
        }
        api.get("/v1/changes?cursor=" + note("trimmedCursor")).expectProblem(410, "gone");
    }

    private void unfinishedAndScheduledWorkIsDone() {
        assertThat(server.everythingStored()).contains("to be erased", "to expire");

        // Twice, because a restore restarts the notice period before a deletion.
        for (int month = 0; month < 2; month++) {
            clock.advance("P31D");
            server.runBackgroundJobs();
        }

        assertThat(api.get("/v1/kinds/breweries").at("/state")).isEqualTo("ready");
        api.get("/v1/users/silent").expect(404);
        api.get("/v1/users/held").expect(200);
        api.get("/v1/tree/users/ann/carts/current").expect(404);
        check("anonymousSession").expectDenied();
        assertThat(server.everythingStored()).doesNotContain("to be erased", "to expire");
        new Commands(server, folder).run("verify").expect(0, "no faults");
    }

    /** The response's lines, without the server's address, which changes from run to run. */
    static JsonNode answer(Caller caller, String target) {
        Reply reply = caller.get(target).expect(200);
        return Json.array()
                .addAll(reply.text()
                        .replace(caller.url().toString(), "")
                        .lines()
                        .map(Json::parse)
                        .toList());
    }

    /** Compares a response with the recorded one, allowing for fields added since. */
    private static void assertHolds(String place, JsonNode now, JsonNode then) {
        if (then.isObject()) {
            // A node holds the latest use of an API key in memory for a while, so the files may have an earlier one.
            then.propertyStream()
                    .filter(field -> !field.getKey().equals("lastUsedAt"))
                    .forEach(field ->
                            assertHolds(place + " " + field.getKey(), now.path(field.getKey()), field.getValue()));
        } else if (then.isArray()) {
            assertThat(now.size()).as(place).isEqualTo(then.size());
            for (int index = 0; index < then.size(); index++) {
                assertHolds(place + " " + index, now.path(index), then.get(index));
            }
        } else {
            assertThat(now).as(place).isEqualTo(then);
        }
    }

    private Engine copyOfStore() throws IOException {
        Path copy = Files.createDirectory(folder.resolve("store"));
        try (Stream<Path> stored = Files.list(files.resolve("store"))) {
            for (Path file : stored.toList()) {
                Files.copy(file, copy.resolve(file.getFileName()));
            }
        }
        return RocksDisk.openEngine(copy);
    }

    private Engine restored(TestEngine engine) throws IOException {
        Supplier<Engine> store = engine.newStore(folder);
        Backups.move(Backups.open(files.resolve("backup.padron")), store.get(), clock);
        return store.get();
    }

    private Reply logIn(String login) {
        return api.post("/v1/authorize", "{'login': '%s', 'password': '%s'}", login, PASSWORD);
    }

    private Reply check(String session) {
        return api.post("/v1/sessions/check", "{'token': '%s'}", note(session));
    }

    private String codeOf(String secret) {
        return new Totp(new Base32().decode(note(secret)), "SHA1", 6, 30)
                .codeAt(clock.instant().getEpochSecond() / 30);
    }

    private String note(String name) {
        return notes.get(name).stringValue();
    }
}
