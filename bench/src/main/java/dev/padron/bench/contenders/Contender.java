package dev.padron.bench.contenders;

import dev.padron.bench.load.Endpoint;
import dev.padron.bench.workloads.Workload;
import java.io.IOException;
import java.util.List;

/** A system to measure. It starts its processes through a {@link Site}, which stops them. */
public interface Contender {
    /** As the options and the report spell it. */
    String name();

    List<Workload> workloads();

    /** How many users it is given when a row asks for {@code wanted}. */
    default int users(int wanted) {
        return wanted;
    }

    /** How many times the usual warm-up it needs before its code is compiled. */
    default int warmUpFactor() {
        return 1;
    }

    /** Starts whatever the server needs, such as a database, and says how to start the server itself. */
    Server setUp(Site site) throws IOException, InterruptedException;

    void seed(Site site, Endpoint endpoint, int users);

    /** Fills the caches of a server that has just started, as a few minutes of real traffic would. */
    default void prime(Endpoint endpoint, int users) {}

    /** Undoes any setting that a workload may have changed. */
    default void reset(Endpoint endpoint) {}

    /** @param readyPath answers 200 once the server can take calls */
    record Server(ProcessBuilder command, Endpoint endpoint, String readyPath) {}
}
