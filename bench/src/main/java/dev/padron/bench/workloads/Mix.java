package dev.padron.bench.workloads;

import dev.padron.bench.load.Call;
import dev.padron.bench.load.Load;
import dev.padron.bench.population.SyntheticUser;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;

/** The main workload: five logins with a client-computed hash for each profile read. */
public final class Mix {
    static final String IP = "203.0.113.9";

    static final int BATCH_SIZE = 60;
    static final int BATCH_CONNECTIONS = 16;

    public static final List<Workload> WORKLOADS = List.of(
            Workload.ofCalls("mix", Mix::next),
            new Workload("mix-batch", Mix::inBatches),
            new Workload("mix-paced", context -> context.fixedRate(() -> next(context))),
            Workload.ofCalls("authorize", context -> authorize(context.randomUser())),
            Workload.ofCalls("profile", context -> profile(context.randomUser(), "")));

    private Mix() {}

    public static Load inBatches(WorkloadContext context) {
        return context.closedLoop(BATCH_CONNECTIONS, () -> batch(context));
    }

    static boolean nextIsRead() {
        return ThreadLocalRandom.current().nextInt(6) == 0;
    }

    private static Call next(WorkloadContext context) {
        return nextIsRead() ? profile(context.randomUser(), "") : authorize(context.randomUser());
    }

    static Call batch(WorkloadContext context) {
        return Call.batch(Stream.generate(() -> next(context)).limit(BATCH_SIZE).toList());
    }

    static Call authorize(SyntheticUser person) {
        String body = "{\"login\":\"" + person.email() + "\",\"passwordHash\":\"" + person.hashInBase64()
                + "\",\"ip\":\"" + IP + "\"}";
        return Call.post("/v1/authorize", body).expecting("\"userId\":\"" + person.id() + "\"");
    }

    static Call profile(SyntheticUser person, String query) {
        String id = person.id();
        return Call.get("/v1/users/" + id + query).expecting("\"id\":\"" + id + "\"");
    }
}
