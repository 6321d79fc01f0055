package dev.padron.bench.workloads;

import dev.padron.bench.load.Call;
import dev.padron.bench.population.Person;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;

/** Five authorizations by a caller-made hash to one profile read: the work that Padron is built for. */
public final class Mix {
    static final String IP = "203.0.113.9";

    static final int BATCH_SIZE = 60;
    static final int BATCH_CONNECTIONS = 16;

    public static final List<Workload> WORKLOADS = List.of(
            Workload.ofCalls("mix", Mix::next),
            new Workload("mix-batch", stage -> stage.flatOut(BATCH_CONNECTIONS, () -> batch(stage))),
            new Workload("mix-paced", stage -> stage.paced(() -> next(stage))),
            Workload.ofCalls("authorize", stage -> authorize(stage.anyone())),
            Workload.ofCalls("profile", stage -> profile(stage.anyone(), "")));

    private Mix() {}

    static boolean nextIsRead() {
        return ThreadLocalRandom.current().nextInt(6) == 0;
    }

    private static Call next(Stage stage) {
        return nextIsRead() ? profile(stage.anyone(), "") : authorize(stage.anyone());
    }

    static Call batch(Stage stage) {
        return Call.batch(Stream.generate(() -> next(stage)).limit(BATCH_SIZE).toList());
    }

    static Call authorize(Person person) {
        String body = "{\"login\":\"" + person.email() + "\",\"passwordHash\":\"" + person.hashInBase64()
                + "\",\"ip\":\"" + IP + "\"}";
        return Call.post("/v1/authorize", body).expecting("\"userId\":\"" + person.id() + "\"");
    }

    static Call profile(Person person, String query) {
        String id = person.id();
        return Call.get("/v1/users/" + id + query).expecting("\"id\":\"" + id + "\"");
    }
}
