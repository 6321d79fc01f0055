package dev.padron.identity.users;

import static org.assertj.core.api.Assertions.assertThat;

import dev.padron.crypto.Credential;
import dev.padron.crypto.HashCost;
import dev.padron.crypto.HashParams;
import dev.padron.documents.Database;
import dev.padron.documents.DocumentPath;
import dev.padron.documents.Kind;
import dev.padron.documents.index.Index;
import dev.padron.documents.index.UniqueIndex;
import dev.padron.json.Json;
import dev.padron.storage.StoreFormat;
import dev.padron.testing.ApiTest;
import dev.padron.testing.Caller;
import dev.padron.testing.Commands;
import dev.padron.testing.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.node.ObjectNode;

/** Opens a store that has the lookups, word index and login records of format 1. */
class UserStoreMigrationsTest extends ApiTest {
    private static final Kind USERS_IN_FORMAT_1 = new Kind(
            Users.KIND_NAME,
            List.of(new UniqueIndex(Users.KIND_NAME, "login", Users.LOGINS.fields(), ProfileRules::logins)),
            List.of(new Index(
                    UserIndexes.WORDS.name(), UserIndexes.WORDS.fields(), UserIndexes.WORDS::valuesAsWritten)),
            _ -> {},
            null,
            true);
    private static final Credential CREDENTIAL =
            Credential.Verifier.ofSecret(HashParams.withRandomSalt(new HashCost(64, 1)), PASSWORD);

    @BeforeEach
    void openAStoreOfFormat1() {
        store = engine.newStore(folder.resolve("old"));
        try (Database old =
                new Database(store.get(), TestServer.SECRET, clock, List.of(USERS_IN_FORMAT_1), new StoreFormat(1))) {
            add(old, "a", "'userName': 'marta\u200b'", null);
            add(old, "b", "'userName': 'marta'", null);
            String words = IntStream.range(0, 1_500).mapToObj("w%dx"::formatted).collect(Collectors.joining(" "));
            add(old, "wordy", "'userName': 'wordy', 'displayName': '" + words + " evelyn'", null);
            add(old, "c", "'emails': [{'value': 'ana@b\u00fccher.example'}]", null);
            add(
                    old,
                    "d",
                    "'emails': [{'value': 'Pat <pat@example.com>'}], 'phoneNumbers': [{'value': '+1 23', 'verified': true}]",
                    null);
            add(
                    old,
                    "e",
                    "'userName': 'eve', 'phoneNumbers': [{'value': '+1 (202) 555-0143'}]",
                    clock.instant().plus(Duration.ofDays(450)));
        }
        restart();
    }

    @Test
    void usersWhoseLoginsCollideEachLogInAsBeforeAndStayEditable() {
        api.patch("/v1/users/a", "{'city': 'Lugo'}").expect(200);
        api.patch("/v1/users/b", "{'city': 'Vigo'}").expect(200);

        assertThat(logIn("Marta\u200b", PASSWORD).at("/userId")).isEqualTo("a");
        assertThat(logIn("Marta", PASSWORD).at("/userId")).isEqualTo("b");
        assertThat(api.get("/v1/users?filter=userName%20eq%20%22marta%E2%80%8B%22")
                        .items("/id"))
                .containsExactly("a");
        api.patch("/v1/users/a", "{'userName': 'marta'}").expectProblem(409, "taken");
        api.post("/v1/users", "{'userName': 'marta\u200e'}").expectProblem(409, "taken");
        new Commands(server, folder)
                .run("verify", "--repair")
                .expect(0, "userName of users/a is another spelling of a login of users/b", "no faults");
    }

    @Test
    void usersWhoseLoginsCollideAreAllExportedAndImported() throws IOException {
        List<String> lines =
                api.get("/v1/export?credentials=true").text().lines().toList();

        try (TestServer other =
                new TestServer(engine.newStore(folder.resolve("other")).get(), clock)) {
            api = other.admin();
            Commands commands = new Commands(other, folder);
            // The user with the plain spelling comes after one of the others, and before another.
            List<String> all = new ArrayList<>(lines);
            all.add(lines.getFirst().replace("\"id\":\"a\"", "\"id\":\"f\"").replace("\u200b", "\u200e"));
            commands.run("import", Files.write(folder.resolve("all.jsonl"), all))
                    .expect(0);

            assertThat(logIn("Marta\u200b", PASSWORD).at("/userId")).isEqualTo("a");
            assertThat(logIn("Marta", PASSWORD).at("/userId")).isEqualTo("b");
            assertThat(logIn("Marta\u200e", PASSWORD).at("/userId")).isEqualTo("f");
            commands.run("verify").expect(0, "no faults");

            String lookalike =
                    lines.getFirst().replace("\"id\":\"a\"", "\"id\":\"g\"").replace("\u200b", "\u200f");
            commands.run(
                            "import",
                            Files.writeString(folder.resolve("later.jsonl"), lookalike),
                            "--rejects",
                            folder.resolve("rejects"))
                    .expect(3, "already taken");
        }
    }

    @Test
    void deletingOneOfTwoCollidingUsersKeepsTheOthersLogin() {
        api.delete("/v1/users/a").expect(204);

        assertThat(logIn("marta", PASSWORD).at("/userId")).isEqualTo("b");
        new Commands(server, folder).run("verify").expect(0, "no faults");
    }

    @Test
    void storedUsersAreFoundByTheNormalForm() {
        assertThat(logIn("ana@xn--bcher-kva.example", PASSWORD).at("/userId")).isEqualTo("c");
        api.post("/v1/users", "{'userName': 'ana@xn--bcher-kva.example'}").expectProblem(409, "taken");
        assertThat(api.get("/v1/users?q=%2B12025550143").items("/id")).containsExactly("e");
    }

    @Test
    void aSearchSeesEveryWordOfAProfileThatHasMoreThanAreNowAllowed() {
        assertThat(api.get("/v1/users?q=eve").items("/id")).containsExactly("e", "wordy");
        assertThat(api.get("/v1/users?q=w1499x%20w7x&sort=userName").items("/id"))
                .containsExactly("wordy");
        assertThat(api.get("/v1/users?q=marta").items("/id")).containsExactlyInAnyOrder("a", "b");
        assertThat(api.post("/v1/aggregate", "{'kind': 'users', 'q': 'w1'}").items("/count"))
                .containsExactly("1");
    }

    @Test
    void addressesThatAreNowRefusedGoOnWorking() {
        api.patch("/v1/users/d", "{'city': 'Lugo'}").expect(200);

        logIn("Pat <pat@example.com>", PASSWORD).expect(200);
        logIn("+1 23", PASSWORD).expect(200);
    }

    @Test
    void aLockEndsWithinTheDurationThatIsSetNow() {
        logIn("eve", PASSWORD).expectDenied();

        clock.advance("PT15M");

        logIn("eve", PASSWORD).expect(200);
    }

    private void add(Database old, String id, String fields, @Nullable Instant lockedUntil) {
        DocumentPath user = Users.path(id);
        old.newContext().write(tx -> {
            tx.put(user, (ObjectNode) Json.parse(Caller.json("{'id': '%s', " + fields + "}", id)));
            tx.put(
                    LoginRecord.key(user),
                    new LoginRecord(
                            null,
                            0,
                            new LoginRecord.Secrets(CREDENTIAL, 0, false, false),
                            new LoginRecord.Activity(tx.now(), null, null),
                            new LoginRecord.Lockout(0, 0, null, lockedUntil)));
        });
    }
}
