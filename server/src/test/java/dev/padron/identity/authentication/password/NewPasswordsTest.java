package dev.padron.identity.authentication.password;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import com.sun.net.httpserver.HttpServer;
import dev.padron.client.Call;
import dev.padron.client.Padron;
import dev.padron.client.PadronException;
import dev.padron.crypto.HashCost;
import dev.padron.crypto.HashParams;
import dev.padron.crypto.PasswordParams;
import dev.padron.json.binding.RecordWriter;
import dev.padron.storage.rocksdb.RocksDisk;
import dev.padron.testing.ApiTest;
import dev.padron.testing.Commands;
import dev.padron.testing.Reply;
import dev.padron.testing.TestServer;
import dev.padron.transfer.client.ExportDownload;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.commons.codec.digest.DigestUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The rules for new passwords, as the server applies them to a password and the Java client to one that it hashes. */
class NewPasswordsTest extends ApiTest {
    private static final String SECOND = "the second of my passwords";
    private static final String THIRD = "a third one, quite unlike it";

    private Padron client;

    @BeforeEach
    void useTheCheapestHash() {
        api.patch("/v1/settings", "{'password': {'memoryKiB': 7168, 'iterations': 5}}")
                .expect(200);
        client = Padron.connect(TestServer.ADMIN_KEY, server.url().toString());
    }

    @Test
    void everyWayToSetAPasswordRefusesTheUsersOwnName() {
        String own = "Lily.Thompson.1990";
        String id = createUser("{'userName': 'lily.thompson'}");
        String token = api.post("/v1/users/" + id + "/tokens", "{'purpose': 'reset-password'}")
                .at("/token");

        assertRefused(api.post("/v1/users", "{'userName': 'lily-thompson', 'password': '%s'}", own), "contains-name");
        assertRefused(set(id, own), "contains-name");
        assertRefused(
                api.post(
                        "/v1/tokens/redeem",
                        "{'token': '%s', 'purpose': 'reset-password', 'password': '%s'}",
                        token,
                        own),
                "contains-name");
        assertRefused(client.users().create(Map.of("userName", "lily-thompson"), own), "contains-name");
        assertRefused(client.credentials().setPassword(id, own), "contains-name");
        assertRefused(client.recovery().resetPassword(token, own), "contains-name");

        assertThat(client.recovery()
                        .resetPassword("no such token", SECOND)
                        .optional()
                        .run())
                .isEmpty();
        assertThat(client.recovery().resetPassword(token, SECOND).run()).isEqualTo(id);

        String identity =
                "{'provider': 'google', 'subject': '1', 'email': 'lily.thompson@example.com', 'emailVerified': true}";
        String signUp = "{'identity': " + identity + ", 'create': {'password': '%s'}}";
        assertRefused(api.post("/v1/authorize", signUp, own), "contains-name");
        assertThat(api.post("/v1/authorize", signUp, SECOND).at("/created")).isEqualTo("true");
    }

    @Test
    void recentPasswordsAreRefusedUntilTheyLeaveTheHistory() {
        api.patch("/v1/settings", "{'password': {'history': 2}}").expect(200);
        String id = register("lily");

        client.credentials().changePassword(id, PASSWORD, SECOND, null).run();
        assertRefused(set(id, PASSWORD), "recently-used");
        assertRefused(client.credentials().setPassword(id, SECOND), "recently-used");
        api.put("/v1/users/" + id + "/password", "{'currentPassword': 'a guess', 'password': '%s'}", PASSWORD)
                .expectDenied();

        api.patch("/v1/settings", "{'password': {'iterations': 6}}").expect(200);
        assertThat(api.post("/v1/passwords/rules", "{'userId': '%s'}", id).at("/passwordParams"))
                .isNull();
        assertRefused(client.credentials().setPassword(id, PASSWORD), "recently-used");
        client.credentials().setPassword(id, THIRD).run();
        set(id, PASSWORD).expect(204);
        logIn("lily", PASSWORD).expect(200);
    }

    @Test
    void theHistoryMovesOnlyWithCredentialsAndIsErasedWithItsUser() throws IOException {
        String settings = "{'password': {'history': 3}}";
        api.patch("/v1/settings", settings).expect(200);
        String id = register("lily");
        set(id, SECOND).expect(204);
        Path file = folder.resolve("users.jsonl");
        try (OutputStream out = Files.newOutputStream(file)) {
            new ExportDownload(client.raw(), "users", null, true).lines(out);
        }

        try (TestServer other = new TestServer(RocksDisk.openEngine(folder.resolve("other")), clock)) {
            other.admin().patch("/v1/settings", settings).expect(200);
            new Commands(other, folder).run("import", file).expect(0);
            assertRefused(
                    other.admin().put("/v1/users/" + id + "/password", "{'password': '%s'}", PASSWORD),
                    "recently-used");
        }
        assertThat(api.get("/v1/users/" + id + "/export").text()
                        + api.get("/v1/export?kind=users").text())
                .doesNotContain("argon2");
        api.delete("/v1/users/" + id).expect(204);
        server.runBackgroundJobs();
        assertThat(server.everythingStored()).doesNotContain("passwordHistory");
    }

    @Test
    void aTemporaryPasswordCannotBeKeptByHashingItUnderANewSalt() {
        String id = createUser("{'userName': 'mira', 'password': '%s', 'mustChangePassword': true}", PASSWORD);
        HashParams fresh = HashParams.withRandomSalt(new HashCost(7168, 5));

        api.put(
                        "/v1/users/" + id + "/password",
                        "{'passwordHash': '%s', 'passwordParams': %s}",
                        Base64.getEncoder().encodeToString(fresh.hash(PASSWORD)),
                        RecordWriter.tree(PasswordParams.of(fresh)))
                .expectProblem(422, "invalid", "/v1/passwords/rules");
        assertRefused(client.credentials().setPassword(id, PASSWORD), "recently-used");

        client.credentials().setPassword(id, SECOND).run();
        logIn("mira", SECOND).expect(200);
    }

    @Test
    void breachedPasswordsAreRefusedAndOnlyAPrefixLeavesPadron() throws IOException {
        String breached = DigestUtils.sha1Hex(PASSWORD).toUpperCase(Locale.ROOT);
        String padding = DigestUtils.sha1Hex(SECOND).toUpperCase(Locale.ROOT);
        AtomicReference<String> body =
                new AtomicReference<>(breached.substring(5) + ":372\r\n" + padding.substring(5) + ":0\r\n");
        Set<String> asked = ConcurrentHashMap.newKeySet();
        HttpServer service =
                HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 0, "/", exchange -> {
                    asked.add(exchange.getRequestURI().toString());
                    exchange.sendResponseHeaders(200, 0);
                    exchange.getResponseBody().write(body.get().getBytes(UTF_8));
                    exchange.close();
                });
        service.start();
        String id = createUser("{'userName': 'lily'}");
        String setting = "{'password': {'breachCheckUrl': '%s'}}";
        try {
            api.patch("/v1/settings", setting, "file:///ranges")
                    .expectProblem(422, "invalid", "password.breachCheckUrl");
            api.patch(
                            "/v1/settings",
                            setting,
                            "http://127.0.0.1:" + service.getAddress().getPort())
                    .expect(200);

            assertRefused(set(id, PASSWORD), "breached");
            assertRefused(client.credentials().setPassword(id, PASSWORD), "breached");
            client.credentials().setPassword(id, SECOND).run();
            assertThat(asked)
                    .containsExactlyInAnyOrder(
                            "/range/" + breached.substring(0, 5), "/range/" + padding.substring(0, 5));

            body.set("<html>Please log in to this network</html>");
            set(id, PASSWORD).expectProblem(503, "unavailable", "breachCheckUrl");
        } finally {
            service.stop(0);
        }
        set(id, PASSWORD).expectProblem(503, "unavailable", "breachCheckUrl");
        logIn("lily", SECOND).expect(200);
    }

    private Reply set(String id, String password) {
        return api.put("/v1/users/" + id + "/password", "{'password': '%s'}", password);
    }

    private static void assertRefused(Reply reply, String reason) {
        assertThat(reply.expectProblem(422, "invalid").at("/reason")).isEqualTo(reason);
    }

    private static void assertRefused(Call<?> call, String reason) {
        assertThatExceptionOfType(PadronException.class)
                .isThrownBy(call::run)
                .extracting(PadronException::reason)
                .isEqualTo(reason);
    }
}
