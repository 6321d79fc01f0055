package dev.padron.bench.workloads;

import dev.padron.bench.load.Call;
import dev.padron.bench.load.Endpoint;
import dev.padron.bench.load.HttpLoad;
import dev.padron.bench.load.Load;
import dev.padron.bench.population.Access;
import dev.padron.bench.population.Person;
import java.util.List;
import java.util.function.Supplier;

/**
 * A running, seeded system that a workload is about to be put on.
 *
 * @param connections how many requests are in flight when each holds one call
 * @param arrivalsPerSecond the rate of the workloads that have a fixed one
 */
public record Stage(Endpoint endpoint, int users, Access access, int connections, int arrivalsPerSecond) {

    Stage at(Endpoint other) {
        return new Stage(other, users, access, connections, arrivalsPerSecond);
    }

    Person anyone() {
        return anyoneAmong(users);
    }

    /** One of the first {@code count} users, for work that needs something prepared for each. */
    Person anyoneAmong(int count) {
        return new Person(access.pick(atMost(count)));
    }

    <T> T anyOf(List<T> choices) {
        return choices.get(access.pick(choices.size()));
    }

    int atMost(int count) {
        return Math.min(count, users);
    }

    Load flatOut(Supplier<Call> calls) {
        return flatOut(connections, calls);
    }

    Load flatOut(int connections, Supplier<Call> calls) {
        return new HttpLoad(endpoint, connections, 0, calls);
    }

    Load paced(Supplier<Call> calls) {
        return new HttpLoad(endpoint, connections, arrivalsPerSecond, calls);
    }
}
