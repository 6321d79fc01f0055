package dev.padron.bench;

import dev.padron.bench.population.AccessPattern;
import dev.padron.bench.report.Target;
import dev.padron.bench.systems.PadronSystem;
import dev.padron.bench.systems.SystemUnderTest;
import dev.padron.bench.workloads.Workload;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Option;

/** The command-line options: which systems and workloads to measure, and for how long. */
final class Options {
    static final String RESTART = "restart";
    static final String OVERLOAD = "overload";
    static final String SOAK = "soak";
    static final String EXPIRY = "expiry";
    static final String CRASH = "crash";
    static final List<String> ENDURANCE = List.of(OVERLOAD, SOAK, EXPIRY, CRASH);
    static final String ALL = "all";
    static final String TARGETS = "targets";

    @Option(
            names = "--systems",
            split = ",",
            defaultValue = ALL,
            description = "Any of nothing, redis, postgres, keycloak, padron and padron-postgres, or all.")
    List<String> systems;

    @Option(
            names = "--workloads",
            split = ",",
            defaultValue = TARGETS,
            description =
                    "Names from docs/explanations/benchmarks.md, or all, or targets for those that a target compares.")
    List<String> workloads;

    @Option(names = "--users", split = ",", defaultValue = "1000000", description = "The sizes to run at.")
    List<Integer> sizes;

    @Option(names = "--access", split = ",", defaultValue = "uniform", description = "uniform, skewed or both.")
    List<AccessPattern> accesses;

    @Option(names = "--seconds", defaultValue = "10", description = "How long each row is measured.")
    int seconds;

    @Option(
            names = "--warm-up",
            defaultValue = "8",
            description = "Unmeasured seconds before each row; more for a server's first, and for Keycloak.")
    int warmUpSeconds;

    @Option(names = "--connections", defaultValue = "256", description = "Callers, at one call a request.")
    int connections;

    @Option(names = "--rate", defaultValue = "20000", description = "Calls a second in mix-paced, soak and expiry.")
    int arrivalsPerSecond;

    @Option(
            names = "--folder",
            defaultValue = "${sys:padron.root}/bench/target/run",
            description = "Keeps the seeded data, the logs and the results, from one run to the next.")
    Path folder;

    @Option(names = "--seed-only", description = "Prepare the data for the chosen rows, and measure nothing.")
    boolean seedOnly;

    boolean includes(SystemUnderTest system) {
        return systems.contains(ALL) || systems.contains(system.name());
    }

    List<Workload> workloadsOf(SystemUnderTest system) {
        return system.workloads().stream()
                .filter(workload -> selects(workload.name())
                        || (workloads.contains(TARGETS) && Target.needs(workload.name(), system.name())))
                .toList();
    }

    boolean includesRestart() {
        return !seedOnly && (selects(RESTART) || workloads.contains(TARGETS));
    }

    /** Endurance scenarios apply only to Padron, and "all" does not include them. */
    boolean includesEndurance(String run, SystemUnderTest system) {
        return !seedOnly && system instanceof PadronSystem && workloads.contains(run);
    }

    private boolean selects(String workload) {
        return workloads.contains(ALL) || workloads.contains(workload);
    }
}
