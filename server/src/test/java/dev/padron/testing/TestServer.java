package dev.padron.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.padron.cli.Node;
import dev.padron.credentials.HashingPool;
import dev.padron.keys.ApiKeys;
import dev.padron.keys.Scope;
import dev.padron.rest.http.HttpEdge;
import dev.padron.storage.Consistency;
import dev.padron.storage.Engine;
import dev.padron.storage.Range;
import dev.padron.storage.Table;
import java.net.URI;
import java.time.InstantSource;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A real node on a free port, with an admin key. Its chores run only when a test calls {@link #catchUp}. */
public final class TestServer implements AutoCloseable {
    public static final String ADMIN_KEY = "an-admin-key-that-only-tests-use";

    private final Node node;
    private final URI url;

    public TestServer(Engine engine, InstantSource clock) {
        this(engine, clock, new HashingPool());
    }

    public TestServer(Engine engine, InstantSource clock, HashingPool hashing) {
        node = new Node(engine, clock, hashing);
        node.chores().writeWhenPossible(edit -> ApiKeys.add(edit, ADMIN_KEY, "tests", Set.of(Scope.ADMIN)));
        Contract.learn(node.routes().all());
        url = node.listen(new HttpEdge.Listen("127.0.0.1", 0, null));
    }

    public Node node() {
        return node;
    }

    public URI url() {
        return url;
    }

    public Caller admin() {
        return Caller.of(url, ADMIN_KEY);
    }

    /** Does all the background work that is due. */
    public void catchUp() {
        node.chores().catchUp();
    }

    /** Every stored key and value, to search for what must not be there. */
    public String everythingStored() {
        return node.database()
                .store()
                .snapshot(
                        Consistency.STRONG,
                        reader -> Stream.of(Table.values())
                                .flatMap(table -> reader.stream(Range.of(table)))
                                .map(entry -> entry.key() + " " + new String(entry.value(), UTF_8))
                                .collect(Collectors.joining("\n")));
    }

    @Override
    public void close() {
        node.close();
    }
}
