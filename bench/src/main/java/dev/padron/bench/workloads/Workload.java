package dev.padron.bench.workloads;

import dev.padron.bench.load.Call;
import dev.padron.bench.load.Load;
import java.util.function.Function;

/**
 * One row of the benchmark. Systems whose workloads share a name are compared with each other.
 *
 * @param preparation stores whatever the row needs besides users, and gives the load. It may be run again.
 */
public record Workload(String name, Function<Stage, Load> preparation) {

    /** A workload that needs nothing but the users. */
    static Workload ofCalls(String name, Function<Stage, Call> next) {
        return new Workload(name, stage -> stage.flatOut(() -> next.apply(stage)));
    }
}
