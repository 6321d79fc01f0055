package dev.padron.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.padron.admin.keys.ApiKeys;
import dev.padron.cli.Node;
import dev.padron.client.PadronException.Code;
import dev.padron.crypto.HashingPool;
import dev.padron.http.HttpListener;
import dev.padron.operation.Scope;
import dev.padron.storage.rocksdb.RocksDisk;
import dev.padron.testing.TestServer;
import java.net.URI;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

/** A real server for each test class, and a client of it for each test. */
public abstract class ClientTest {
    static final String KEY = "an-admin-key-that-only-tests-use";
    static final String PASSWORD = "correct horse battery staple";

    record Email(String value, boolean verified) {}

    record Profile(String id, String userName, String city, List<Email> emails) {}

    static Node node;
    protected static URI server;

    protected final Padron padron = Padron.connect(KEY, server.toString());

    @AutoClose
    final Relay relay = new Relay(server);

    final Padron relayed = Padron.connect(KEY, relay.url());

    @BeforeAll
    static void startServer(@TempDir Path folder) {
        node = new Node(RocksDisk.openEngine(folder), TestServer.SECRET, InstantSource.system(), new HashingPool());
        node.database().newContext().write(tx -> ApiKeys.add(tx, KEY, "tests", Set.of(Scope.ADMIN)));
        server = node.listen(new HttpListener.Listen("127.0.0.1", 0, null));
    }

    @AfterAll
    static void stopServer() {
        node.close();
    }

    static String newName() {
        return "n" + UUID.randomUUID().toString().substring(0, 8);
    }

    static Map<String, String> named(String userName) {
        return Map.of("userName", userName);
    }

    String newUser() {
        return padron.users().create(named(newName())).run();
    }

    static PadronException assertFails(Call<?> call, Code code) {
        PadronException failure = catchThrowableOfType(PadronException.class, call::run);
        assertThat(failure).as("the failure").isNotNull();
        assertThat(failure.code()).as(failure.getMessage()).isEqualTo(code);
        return failure;
    }
}
