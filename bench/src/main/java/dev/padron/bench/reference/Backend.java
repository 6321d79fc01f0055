package dev.padron.bench.reference;

import dev.padron.bench.population.Person;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import java.util.List;

/** Where the reference server keeps its users. An instance belongs to one event loop. */
interface Backend {
    /** Prepares an empty store. */
    default Future<?> create() {
        return Future.succeededFuture();
    }

    Future<?> add(List<Person> people);

    /** The user's id, once the login is recorded durably. Fails if the login is denied. */
    Future<String> authorize(String login, byte[] passwordHash, String ip);

    Future<Buffer> profile(String id);
}
