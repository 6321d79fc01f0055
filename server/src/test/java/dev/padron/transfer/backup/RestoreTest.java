package dev.padron.transfer.backup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.padron.cli.Node;
import dev.padron.crypto.HashingPool;
import dev.padron.http.HttpListener;
import dev.padron.storage.Engine;
import dev.padron.storage.postgres.PostgresEngine;
import dev.padron.storage.postgres.connection.DatabaseUrl;
import dev.padron.storage.rocksdb.RocksDisk;
import dev.padron.testing.ApiTest;
import dev.padron.testing.Caller;
import dev.padron.testing.Commands;
import dev.padron.testing.LoginSteps;
import dev.padron.testing.Reply;
import dev.padron.testing.SoftwareAuthenticator;
import dev.padron.testing.TestEngine;
import dev.padron.testing.TestPostgres;
import dev.padron.testing.TestServer;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** A restore revives no session, token, erased user or revoked key. */
class RestoreTest extends ApiTest {
    private static final String RESET =
            "{'token': '%s', 'purpose': 'reset-password', 'password': 'another long password to use'}";

    private Commands commands;
    private final SoftwareAuthenticator passkey = new SoftwareAuthenticator();
    private JsonNode signedBeforeBackup;
    private Path backup;
    private String ann;
    private String session;
    private String accessToken;
    private String resetToken;
    private String link;
    private Reply recoveryCodes;
    private Reply pendingLogin;
    private Reply shopKey;
    private Supplier<Engine> target;
    private String targetOption;

    @BeforeEach
    void backUp() {
        commands = new Commands(server, folder);
        ann = register("ann");
        createUser("{'id': 'bob', 'userName': 'bob', 'title': 'to be erased'}");
        session = api.post("/v1/sessions", "{'userId': '%s'}", ann).at("/token");
        accessToken = api.post("/v1/users/" + ann + "/access-tokens", "{'name': 'Script', 'permissions': []}")
                .at("/token");
        api.post("/v1/authorize", "{'login': 'ann', 'password': '%s', 'rememberDevice': 'known'}", PASSWORD)
                .expect(200);
        resetToken = api.post("/v1/users/" + ann + "/tokens", "{'purpose': 'reset-password'}")
                .at("/token");
        LoginSteps steps = new LoginSteps(api, clock);
        String cy = steps.createUser("cy@example.com", true, LoginSteps.WITH_TOTP);
        recoveryCodes = api.post("/v1/users/" + cy + "/recovery-codes", "{}");
        link = steps.issueCode("cy@example.com").at("/link");
        pendingLogin = steps.byPassword("cy@example.com");
        shopKey = api.post("/v1/keys", "{'name': 'the shop', 'scopes': ['users:read']}");
        api.patch("/v1/settings", SoftwareAuthenticator.SETTINGS).expect(200);
        passkey.enrol(api, ann, "").expect(201);
        signedBeforeBackup = passkey.sign(api);
        backup = folder.resolve("backup");
        commands.run("backup", backup, "--unencrypted").expect(0);
        newTarget("restored");
    }

    @Test
    void byDefaultSessionsAndTokensEndAndTheKeysAreListed() {
        commands.run("restore", backup, targetOption)
                .expect(0, shopKey.at("/id") + "  the shop", "after " + clock.instant() + " may be back");

        try (TestServer restored = new TestServer(target.get(), clock)) {
            api = restored.admin();
            api.post("/v1/sessions/check", "{'token': '%s'}", session).expectDenied();
            api.post("/v1/sessions/check", "{'token': '%s', 'type': 'any'}", accessToken)
                    .expectDenied();
            api.post("/v1/tokens/redeem", RESET, resetToken).expectDenied();
            LoginSteps steps = new LoginSteps(api, clock);
            api.post("/v1/authorize", "{'link': '%s'}", link).expectDenied();
            steps.withTotp(pendingLogin).expectDenied();
            steps.withTotp(steps.byPassword("cy@example.com")).expect(200);
            assertThat(api.get("/v1/users/" + ann + "/devices").items("/id")).isEmpty();
            api.post("/v1/authorize", "{'passkey': %s}", signedBeforeBackup).expectProblem(403, "denied", "challenge");
            passkey.logIn(api).expect(200);
            logIn("ann", PASSWORD).expect(200);
            Caller.of(restored.url(), shopKey.at("/key")).get("/v1/users/bob").expect(200);
            new Commands(restored, folder).run("verify").expect(0, "no faults");
        }
    }

    @Test
    void aStagingCopyAcceptsNothingOfTheOriginal() {
        String output = commands.run("restore", backup, "--staging", targetOption)
                .expect(0)
                .output();
        Matcher newKey = Pattern.compile("PADRON_KEY=(\\S+)").matcher(output);
        assertThat(newKey.find()).isTrue();

        try (Node restored = new Node(target.get(), TestServer.SECRET, clock, new HashingPool())) {
            URI url = restored.listen(new HttpListener.Listen("127.0.0.1", 0, null));
            Caller.of(url, TestServer.ADMIN_KEY).get("/v1/users/bob").expect(401);
            Caller.of(url, shopKey.at("/key")).get("/v1/users/bob").expect(401);
            api = Caller.of(url, newKey.group(1));
            logIn("ann", PASSWORD).expectDenied();
            passkey.logIn(api).expectDenied();
            // No second factor is left to ask for.
            new LoginSteps(api, clock).byCode("cy@example.com").expect(200);
            api.post("/v1/sessions/check", "{'token': '%s'}", session).expectDenied();
            api.post("/v1/sessions/check", "{'token': '%s', 'type': 'any'}", accessToken)
                    .expectDenied();
            assertThat(api.get("/v1/users/" + ann + "/login").at("/hasPassword"))
                    .isEqualTo("false");
        }
    }

    @Test
    void erasuresAndRevocationsAreAppliedAgainFromAListOrANewerBackup() throws IOException {
        clock.advance("P1D");
        api.delete("/v1/users/bob").expect(204);
        api.delete("/v1/users/" + createUser("{'id': 'later', 'userName': 'later'}"))
                .expect(204);
        api.delete("/v1/keys/" + shopKey.at("/id")).expect(204);
        logInWithRecoveryCode(api, 0).expect(200);
        String list = commands.run("revocations").expect(0).output();
        assertThat(list).doesNotContain("bob").hasLineCount(5);
        Path newer = folder.resolve("newer");
        commands.run("backup", newer).expect(0);
        Path saved = Files.writeString(folder.resolve("list"), "\uFEFF" + list.replace("\n", "\r\n\r\n"));

        for (Path revocations : List.of(saved, newer)) {
            newTarget("from-" + revocations.getFileName());
            commands.run("restore", backup, "--revocations", revocations, targetOption)
                    .expect(0, "after " + clock.instant());
            try (TestServer restored = new TestServer(target.get(), clock)) {
                logInWithRecoveryCode(restored.admin(), 0).expectDenied();
                logInWithRecoveryCode(restored.admin(), 1).expect(200);
                restored.admin().get("/v1/users/bob").expect(404);
                restored.admin().get("/v1/users/" + ann).expect(200);
                restored.admin()
                        .post("/v1/users", "{'id': 'later', 'userName': 'later'}")
                        .expectProblem(409, "taken");
                Caller.of(restored.url(), shopKey.at("/key"))
                        .get("/v1/users/" + ann)
                        .expect(401);
                assertThat(restored.everythingStored()).doesNotContain("to be erased");
                new Commands(restored, folder).run("revocations").expect(0, shopKey.at("/id"));
            }
        }

        Path untouched = folder.resolve("untouched");
        Files.writeString(saved, list.substring(list.indexOf('\n')));
        commands.run("restore", backup, "--revocations", saved, "--data", untouched)
                .expect(1, "cut short");
        commands.run("restore", newer, "--revocations", backup, "--data", untouched)
                .expect(1, "older than the backup");
        assertThat(untouched).doesNotExist();
    }

    private Reply logInWithRecoveryCode(Caller caller, int index) {
        return new LoginSteps(caller, clock)
                .byPassword("cy@example.com", "'recoveryCode': '" + recoveryCodes.at("/recoveryCodes/" + index) + "'");
    }

    private void newTarget(String name) {
        String url = TestPostgres.newDatabaseUrl();
        boolean embedded = engine == TestEngine.ROCKSDB;
        targetOption = embedded ? "--data=" + folder.resolve(name) : "--database=" + url;
        target = () ->
                embedded ? RocksDisk.openEngine(folder.resolve(name)) : new PostgresEngine(DatabaseUrl.parse(url));
    }
}
