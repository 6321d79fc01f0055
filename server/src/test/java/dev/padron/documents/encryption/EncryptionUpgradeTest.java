package dev.padron.documents.encryption;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.padron.cli.Node;
import dev.padron.crypto.HashingPool;
import dev.padron.crypto.encryption.SecretFile;
import dev.padron.crypto.encryption.SecretSource;
import dev.padron.identity.authentication.totp.Totp;
import dev.padron.json.Json;
import dev.padron.storage.Engine;
import dev.padron.storage.rocksdb.RocksDisk;
import dev.padron.testing.Commands;
import dev.padron.testing.CrashingEngine;
import dev.padron.testing.Leaks;
import dev.padron.testing.TestClock;
import dev.padron.testing.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.codec.binary.Base32;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Upgrades the store that 0.1.0 wrote, whose secrets are in the clear. */
class EncryptionUpgradeTest {
    private static final Path FILES = Path.of("src/test/resources/dev/padron/promises/format-1");

    @TempDir
    Path folder;

    @Test
    void aKillAtEachStepLosesNothingAndNoPlainCopyIsLeft() throws IOException {
        JsonNode notes = Json.parse(Files.readString(FILES.resolve("notes.json")));
        TestClock clock = new TestClock();
        clock.advance(
                Duration.between(clock.instant(), Instant.parse(notes.get("now").stringValue()))
                        .toString());
        try (Stream<Path> files = Files.list(FILES.resolve("store"))) {
            for (Path file : files.toList()) {
                Files.copy(file, folder.resolve(file.getFileName()));
            }
        }
        byte[] totp = new Base32().decode(notes.get("totpSecret").stringValue());
        List<byte[]> secrets =
                List.of(totp, new Base32().decode(notes.get("enrolmentSecret").stringValue()));
        String before = Leaks.bytesOf(folder);
        assertThat(secrets).allMatch(planted -> Leaks.holds(before, planted));
        SecretSource secret = new SecretFile(folder.resolve("SECRET"), SecretFile.Access.REPLACE);

        int kills = 0;
        while (startIsKilled(secret, clock)) {
            assertThat(++kills).isLessThan(100);
        }

        assertThat(kills).isGreaterThan(5);
        try (TestServer server = new TestServer(RocksDisk.openEngine(folder), secret, clock)) {
            String files = Leaks.bytesOf(folder);
            assertThat(secrets).noneMatch(planted -> Leaks.holds(files, planted));
            assertThat(server.everythingAtRest()).doesNotContain("$2a$", "$2b$", "$2y$", "$argon2");
            String code = new Totp(totp, "SHA1", 6, 30).codeAt(clock.instant().getEpochSecond() / 30);
            String login = "{'login': '%s', 'password': 'correct horse battery staple'%s}";
            server.admin()
                    .post("/v1/authorize", login, "guarded", ", \"totp\": \"" + code + "\"")
                    .expect(200);
            server.admin().post("/v1/authorize", login, "bcrypt", "").expect(200);
            server.admin().post("/v1/authorize", login, "md5", "").expect(200);
            new Commands(server, folder).run("verify").expect(0, "no faults");
        }
    }

    /** Starts a node that dies just after its first commit reaches the disk. */
    private boolean startIsKilled(SecretSource secret, TestClock clock) {
        CrashingEngine crashing = new CrashingEngine();
        crashing.crashAfter(0, true);
        Engine engine = RocksDisk.openEngine(folder);
        Throwable failure =
                catchThrowable(() -> new Node(crashing.wrap(engine), secret, clock, new HashingPool()).close());
        if (failure != null) {
            assertThat(failure).hasMessageContaining("killed");
        }
        return failure != null;
    }
}
