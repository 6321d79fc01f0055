package dev.padron.http.openapi;

import static org.assertj.core.api.Assertions.assertThat;

import dev.padron.identity.authentication.totp.Totp;
import dev.padron.storage.backup.BackupFile;
import dev.padron.storage.rocksdb.RocksDisk;
import dev.padron.testing.Backups;
import dev.padron.testing.Caller;
import dev.padron.testing.Commands;
import dev.padron.testing.DeclaredExample;
import dev.padron.testing.Reply;
import dev.padron.testing.SoftwareAuthenticator;
import dev.padron.testing.TestClock;
import dev.padron.testing.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.commons.codec.binary.Base32;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Runs the example of every operation, and checks on each that no input is ignored. */
class ExamplesTest {
    private static final String PASSWORD = "correct horse battery staple";

    private final TestClock clock = new TestClock();
    private final Map<String, String> placeholders = new HashMap<>();

    @TempDir
    Path folder;

    private TestServer server;
    private Caller api;
    private List<DeclaredExample> examples;
    private BackupFile prepared;

    @BeforeEach
    void prepare() throws IOException {
        server = new TestServer(RocksDisk.openEngine(folder.resolve("prepared")), clock);
        api = server.admin();
        examples = DeclaredExample.all(server);
        addWhatTheExamplesName();
        Path backup = folder.resolve("backup");
        new Commands(server, folder).run("backup", backup, "--unencrypted").expect(0);
        prepared = Backups.open(backup);
    }

    @AfterEach
    void stop() {
        server.close();
    }

    @Test
    void everyExampleSucceedsAndAWriteIsReplayedUnderItsIdempotencyKey() throws IOException {
        for (DeclaredExample example : examples) {
            if (example.toString().equals("PUT /v1/status/degraded")) {
                send(api, example, "").expectProblem(409, "conflict", "embedded");
            } else if (example.method().equals("GET")) {
                assertThat(send(api, example, "").status()).as("%s", example).isEqualTo(200);
            } else {
                runWrite(example);
                reset();
            }
        }
    }

    @Test
    void whatAnOperationDoesNotTakeIsRefusedAndChangesNothing() {
        String before = server.everythingStored();
        for (DeclaredExample example :
                examples.stream().filter(DeclaredExample::isVersioned).toList()) {
            send(api, example, "dryRun=true").expectProblem(422, "invalid", "dryRun is not a known parameter");
            if (example.body().isEmpty()) {
                api.send(example.method(), fill(example.target()), "{\"except\": 1}")
                        .expectProblem(422, "invalid", "except is not a known field");
            }
            send(api.with("If-Unmodified-Since", "Thu, 01 Jan 1970 00:00:00 GMT"), example, "")
                    .expectProblem(400, "malformed");
            if (!example.method().equals("GET")) {
                int expected = example.parameters().contains("If-Match") ? 412 : 400;
                assertThat(send(api.with("If-Match", "\"stale\""), example, "").status())
                        .as("%s", example)
                        .isEqualTo(expected);
            }
        }
        assertThat(server.everythingStored()).isEqualTo(before);
    }

    private void runWrite(DeclaredExample example) {
        Caller once = api.with("Idempotency-Key", "once");
        boolean isRead = example.parameters().contains("Consistency")
                || example.template().equals("/v1/authorize/params");
        if (isRead || !example.parameters().contains("Idempotency-Key")) {
            if (!isRead) {
                send(once, example, "").expectProblem(400, "malformed", "Idempotency-Key");
            }
            Reply reply = send(api, example, "");
            assertThat(reply.status()).as("%s: %s", example, reply.text()).isLessThan(300);
            return;
        }
        Reply first = send(once, example, "");
        assertThat(first.status()).as("%s: %s", example, first.text()).isLessThan(300);
        Reply repeat = send(once, example, "");
        if ("no-store".equals(first.header("Cache-Control"))) {
            repeat.expectProblem(409, "conflict", "only once");
        } else {
            assertThat(repeat.header("Idempotent-Replayed"))
                    .as("%s: %s", example, repeat.text())
                    .isEqualTo("true");
            assertThat(repeat.status() + repeat.text() + repeat.header("ETag"))
                    .as("%s", example)
                    .isEqualTo(first.status() + first.text() + first.header("ETag"));
        }
    }

    private Reply send(Caller caller, DeclaredExample example, String parameter) {
        String query = parameter.isEmpty() ? "" : (example.target().contains("?") ? "&" : "?") + parameter;
        // The user has a second factor, so that the operations on it have something to work on.
        String body = example.template().equals("/v1/authorize")
                ? example.body().replaceFirst("\\{", "{\"recoveryCode\":\"RECOVERY_CODE\",")
                : example.body();
        return caller.send(example.method(), fill(example.target()) + query, fill(body));
    }

    private String fill(String text) {
        return Pattern.compile("[A-Z]+_[A-Z]+").matcher(text).replaceAll(found -> placeholders.get(found.group()));
    }

    private void reset() throws IOException {
        server.close();
        Path store = Files.createTempDirectory(folder, "store");
        Backups.move(prepared, RocksDisk.openEngine(store), clock);
        server = new TestServer(RocksDisk.openEngine(store), clock);
        api = server.admin();
    }

    private void addWhatTheExamplesName() {
        api.put("/v1/roles/editor", "{}").expect(201);
        api.put("/v1/kinds/beers", "{'history': 'P1Y'}").expect(200);
        api.put("/v1/documents/beers/1554", "{'abv': 5.6}").expect(201);
        api.post("/v1/users", "{'id': 'lily', 'emails': [{'value': 'lily@example.com'}], 'password': '%s'}", PASSWORD)
                .expect(201);
        api.post("/v1/users/lily/identities", "{'provider': 'github', 'subject': '583231'}")
                .expect(201);
        api.put("/v1/organizations/acme", "{}").expect(201);
        api.put("/v1/organizations/acme/members/lily", "{}").expect(201);
        api.put("/v1/organizations/acme/domains/acme.example", "{}").expect(201);
        api.post("/v1/keys", "{'name': 'Okta', 'scopes': ['scim'], 'organization': 'acme'}")
                .expect(201);
        placeholders.put(
                "INVITEE_ID",
                api.post("/v1/users", "{'emails': [{'value': 'pat@example.com', 'verified': true}]}")
                        .at("/id"));
        Reply invitation = api.post("/v1/organizations/acme/invitations", "{'email': 'pat@example.com'}");
        placeholders.put("INVITATION_ID", invitation.at("/id"));
        placeholders.put("INVITATION_TOKEN", invitation.at("/token"));
        Reply session = api.post("/v1/sessions", "{'userId': 'lily'}");
        placeholders.put("SESSION_TOKEN", session.at("/token"));
        placeholders.put("SESSION_ID", session.at("/id"));
        api.post("/v1/authorize", "{'userId': 'lily', 'password': '%s', 'rememberDevice': 'known'}", PASSWORD)
                .expect(200);
        placeholders.put("DEVICE_ID", api.get("/v1/users/lily/devices").at("/items/0/id"));
        placeholders.put(
                "TOKEN_ID",
                api.post("/v1/users/lily/access-tokens", "{'name': 'Script', 'permissions': []}")
                        .at("/id"));
        // No background job runs in this test, so nothing is sent.
        placeholders.put(
                "WEBHOOK_ID",
                api.post("/v1/webhooks", "{'url': 'http://localhost:3000'}").at("/id"));
        placeholders.put(
                "KEY_ID",
                api.post("/v1/keys", "{'name': 'spare', 'scopes': ['metrics']}").at("/id"));
        placeholders.put(
                "RESET_TOKEN",
                api.post("/v1/users/lily/tokens", "{'purpose': 'reset-password'}")
                        .at("/token"));
        placeholders.put(
                "QUESTION_ID",
                api.put("/v1/users/lily/security-questions", "{'questions': [{'question': 'Pet?', 'answer': 'Rex'}]}")
                        .at("/questions/0/id"));
        placeholders.put(
                "RECOVERY_CODE",
                api.post("/v1/users/lily/totp/confirm", "{'totp': '%s'}", enrol())
                        .at("/recoveryCodes/0"));
        placeholders.put("TOTP_CODE", enrol());
        placeholders.put("TOTP_DEVICE", api.get("/v1/users/lily/totp/devices").at("/items/0/id"));
        addPasskeys();
    }

    /** Returns the code that confirms the enrolment. */
    private String enrol() {
        byte[] secret =
                new Base32().decode(api.post("/v1/users/lily/totp", "{}").at("/secret"));
        return new Totp(secret, "SHA1", 6, 30).codeAt(clock.instant().getEpochSecond() / 30);
    }

    private void addPasskeys() {
        api.patch("/v1/settings", SoftwareAuthenticator.SETTINGS).expect(200);
        placeholders.put(
                "PASSKEY_ID", new SoftwareAuthenticator().enrol(api, "lily", "").at("/id"));
        JsonNode created = new SoftwareAuthenticator()
                .create(api.post("/v1/users/lily/passkeys/options", "").json());
        placeholders.put("CLIENT_DATA", created.at("/response/clientDataJSON").stringValue());
        placeholders.put(
                "ATTESTATION_OBJECT", created.at("/response/attestationObject").stringValue());
    }
}
