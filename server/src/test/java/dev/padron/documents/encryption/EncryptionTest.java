package dev.padron.documents.encryption;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.padron.cli.Node;
import dev.padron.crypto.encryption.Keyring;
import dev.padron.crypto.encryption.SecretFile;
import dev.padron.crypto.encryption.SecretSource;
import dev.padron.documents.Database;
import dev.padron.documents.records.RecordEnvelope;
import dev.padron.documents.records.RecordScan;
import dev.padron.identity.authentication.totp.Totp;
import dev.padron.identity.users.LoginRecord;
import dev.padron.identity.users.Users;
import dev.padron.problem.Problem;
import dev.padron.storage.Consistency;
import dev.padron.storage.Engine;
import dev.padron.storage.KeyRange;
import dev.padron.storage.Table;
import dev.padron.storage.backup.BackupFile;
import dev.padron.storage.postgres.PostgresEngine;
import dev.padron.storage.postgres.connection.DatabaseUrl;
import dev.padron.storage.rocksdb.RocksDisk;
import dev.padron.testing.ApiTest;
import dev.padron.testing.Commands;
import dev.padron.testing.CrashingEngine;
import dev.padron.testing.Leaks;
import dev.padron.testing.TestEngine;
import dev.padron.testing.TestPostgres;
import dev.padron.testing.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.codec.binary.Base32;
import org.apache.commons.codec.digest.Md5Crypt;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class EncryptionTest extends ApiTest {
    private static final String OLD = "the-old-secret-".repeat(3);
    private static final String NEW = "the-new-secret-".repeat(3);

    /** MD5 crypt, a weak hash of the kind that old systems hold. */
    private static final String WEAK_HASH = Md5Crypt.md5Crypt(PASSWORD.getBytes(UTF_8), "$1$plantedS");

    @Test
    void noSecretIsInTheStoreOrInABackup() throws IOException {
        String url = TestPostgres.newDatabaseUrl();
        Path files = folder.resolve("planted");
        Path backup = folder.resolve("backup");
        String visible = "a profile is not encrypted";
        List<byte[]> secrets = new ArrayList<>(
                List.of(WEAK_HASH.substring(12).getBytes(UTF_8), TestServer.SECRET_TEXT.getBytes(UTF_8)));
        String stored;
        try (TestServer planted = new TestServer(
                engine == TestEngine.ROCKSDB ? RocksDisk.openEngine(files) : new PostgresEngine(DatabaseUrl.parse(url)),
                clock)) {
            api = planted.admin();
            createUser("{'id': 'ann', 'userName': 'ann', 'title': '%s', 'importedHash': '%s'}", visible, WEAK_HASH);
            secrets.add(enrolTotp("ann", true));
            secrets.add(enrolTotp(createUser("{'userName': 'bob'}"), false));
            api.put(
                            "/v1/users/ann/security-questions",
                            "{'questions': [{'question': 'The planted question?', 'answer': 'Rex'}]}")
                    .expect(200);
            secrets.add("The planted question?".getBytes(UTF_8));
            planted.node()
                    .database()
                    .newContext()
                    .query(tx -> tx.list(InternalKeys.RECORD_TYPE.all()).toList())
                    .forEach(key -> secrets.add(key.value()));
            new Commands(planted, folder).run("backup", backup).expect(0);
            // While the node runs, every write is in the write-ahead log, which isn't compressed.
            stored = engine == TestEngine.ROCKSDB ? Leaks.bytesOf(files) : dump(url);
        }

        assertThat(Leaks.holds(stored, visible.getBytes(UTF_8))).isTrue();
        String backedUp = Leaks.bytesOf(backup);
        assertThat(secrets).hasSizeGreaterThan(6).noneMatch(secret -> Leaks.holds(stored + backedUp, secret));
        assertThatThrownBy(() -> BackupFile.check(backup, () -> "another passphrase"))
                .hasMessageContaining("passphrase is wrong");
    }

    @Test
    void aCiphertextIsBoundToItsRecord() {
        createUser("{'id': 'ann', 'userName': 'ann', 'importedHash': '%s'}", WEAK_HASH);
        register("bob");
        String bob = api.get("/v1/users/by/userName/bob").at("/id");
        server.node().database().store().transact(tx -> {
            tx.put(
                    LoginRecord.key(Users.path(bob)).key(),
                    tx.get(LoginRecord.key(Users.path("ann")).key()).value());
            return true;
        });

        assertThatThrownBy(
                        () -> server.node().database().newContext().read(tx -> Users.loginRecord(tx, Users.path(bob))))
                .hasMessageContaining("copied from another record");
        logIn("ann", PASSWORD).expect(200);
    }

    @Test
    void aWrongSecretStopsTheStartAndChangesNothing() {
        String before = server.everythingAtRest();
        server.close();

        assertThatThrownBy(() -> new TestServer(store.get(), SecretSource.of("test", OLD), clock))
                .hasMessageContaining("secret is not the store's")
                .hasMessageNotContaining(OLD);

        server = new TestServer(store.get(), clock);
        assertThat(server.everythingAtRest()).isEqualTo(before);
    }

    @Test
    void theSecretAndTheDataKeyRotateWhileNodesServe() throws IOException {
        Path file = Files.writeString(folder.resolve("secret"), OLD);
        SecretSource secret = new SecretFile(file, SecretFile.Access.READ);
        Supplier<Engine> shared = engine.newStore(folder.resolve("rotated"));
        byte[] totp;
        try (TestServer first = new TestServer(shared.get(), secret, clock);
                TestServer second = engine == TestEngine.ROCKSDB ? null : new TestServer(shared.get(), secret, clock)) {
            api = first.admin();
            createUser("{'id': 'ann', 'userName': 'ann', 'importedHash': '%s'}", WEAK_HASH);
            Set<Integer> keysBefore = keysInUse(first);
            Files.writeString(file, NEW + "\r\n" + OLD + "\r\n");

            api.post("/v1/secret/rotate", "").expectJson("{'dataKey': 2, 'rotating': true}");
            totp = enrolTotp("ann", true);
            api = (second == null ? first : second).admin();
            logIn("ann", "wrong").expectDenied();
            first.runBackgroundJobs();

            api.get("/v1/secret").expectJson("{'dataKey': 2, 'rotating': false}");
            assertThat(keysInUse(first)).hasSize(1).doesNotContainAnyElementsOf(keysBefore);
        }

        assertThatThrownBy(() -> new TestServer(shared.get(), SecretSource.of("test", OLD), clock))
                .isInstanceOf(Problem.class);
        try (TestServer restarted = new TestServer(shared.get(), SecretSource.of("test", NEW), clock)) {
            expectLogin(restarted, totp);
        }
    }

    @Test
    void aKillAtEachStepOfARotationLosesNothing() {
        SecretSource secret = new SecretFile(folder.resolve("SECRET"), SecretFile.Access.REPLACE);
        Supplier<Engine> killed = engine.newStore(folder.resolve("killed"));
        byte[] totp;
        try (TestServer node = new TestServer(killed.get(), secret, clock)) {
            api = node.admin();
            createUser("{'id': 'ann', 'userName': 'ann', 'importedHash': '%s'}", WEAK_HASH);
            totp = enrolTotp("ann", true);
        }

        // The rotation's own commit is first lost, and then stored. After that, each start stores one step of the job.
        boolean rotating = true;
        for (int start = 0; rotating; start++) {
            assertThat(start).isLessThan(30);
            CrashingEngine crashing = new CrashingEngine();
            try (Database database = Node.openWithoutUpgrade(crashing.wrap(killed.get()), secret, clock)) {
                rotating = start < 2 || database.newContext().read(Reencryption::isRunning);
                crashing.crashAfter(0, start > 0);
                ThrowingCallable step = start < 2
                        ? () -> database.dataKeys().rotate(database.newContext())
                        : () -> Reencryption.backgroundJob().step().test(database.newContext());
                assertThat(catchThrowable(step) != null).isEqualTo(rotating);
            }
        }

        try (TestServer node = new TestServer(killed.get(), secret, clock)) {
            assertThat(keysInUse(node)).hasSize(1);
            expectLogin(node, totp);
            List<String> earlier = secret.read();
            node.admin().post("/v1/secret/rotate", "").expectJson("{'dataKey': 3, 'rotating': true}");
            assertThat(secret.read()).hasSize(1).doesNotContainAnyElementsOf(earlier);
        }
    }

    private byte[] enrolTotp(String user, boolean confirm) {
        byte[] secret = new Base32()
                .decode(api.post("/v1/users/" + user + "/totp", "{'issuer': 'Shop'}")
                        .at("/secret"));
        if (confirm) {
            api.post("/v1/users/" + user + "/totp/confirm", "{'totp': '%s'}", code(secret))
                    .expect(200);
        }
        return secret;
    }

    private void expectLogin(TestServer node, byte[] totp) {
        clock.advance("PT1M");
        node.admin()
                .post("/v1/authorize", "{'login': 'ann', 'password': '%s', 'totp': '%s'}", PASSWORD, code(totp))
                .expect(200);
    }

    private String code(byte[] secret) {
        return new Totp(secret, "SHA1", 6, 30).codeAt(clock.instant().getEpochSecond() / 30);
    }

    private static Set<Integer> keysInUse(TestServer node) {
        return node.node()
                .database()
                .store()
                .snapshot(
                        Consistency.STRONG,
                        reader -> Stream.of(Table.values())
                                .flatMap(table -> reader.stream(KeyRange.of(table)))
                                .filter(entry -> RecordScan.isInternalRecord(entry.key())
                                        && RecordEnvelope.isEncrypted(entry.value()))
                                .map(entry -> Keyring.keyOf(
                                        RecordEnvelope.decode(entry.value()).content()))
                                .collect(Collectors.toSet()));
    }

    /** Every row of every table, as the text that pg_dump writes for it. */
    private static String dump(String url) {
        String tables = TestPostgres.query(url, """
        SELECT string_agg(format('SELECT t::text FROM %I t', tablename), ' UNION ALL ')
        FROM pg_tables WHERE schemaname = current_schema()""");
        return TestPostgres.query(url, "SELECT string_agg(t, ' ') FROM (" + tables + ") all_rows");
    }
}
