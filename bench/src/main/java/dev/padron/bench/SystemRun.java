package dev.padron.bench;

import dev.padron.bench.load.Load;
import dev.padron.bench.load.Measurement;
import dev.padron.bench.population.AccessPattern;
import dev.padron.bench.report.MarkdownReport;
import dev.padron.bench.report.Results;
import dev.padron.bench.report.Results.Restart;
import dev.padron.bench.report.Results.Timed;
import dev.padron.bench.report.Row;
import dev.padron.bench.systems.ProcessManager;
import dev.padron.bench.systems.SystemUnderTest;
import dev.padron.bench.systems.SystemUnderTest.Server;
import dev.padron.bench.workloads.Workload;
import dev.padron.bench.workloads.WorkloadContext;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import org.apache.commons.io.file.PathUtils;

/** Benchmarks one system with one number of users: seeds it if necessary, then measures the chosen workloads. */
final class SystemRun {
    private static final Duration IDLE_WAIT = Duration.ofSeconds(3);

    private final SystemUnderTest system;
    private final int users;
    private final Options options;
    private final Results results;
    private boolean warm;
    private boolean allCorrect = true;

    SystemRun(SystemUnderTest system, int users, Options options, Results results) {
        this.system = system;
        this.users = users;
        this.options = options;
        this.results = results;
    }

    /** Returns whether every response was correct. */
    boolean run() throws IOException, InterruptedException {
        Path folder = options.folder.resolve(system.name() + "-" + users);
        Path seeded = folder.resolve("seeded");
        if (Files.exists(folder) && Files.notExists(seeded)) {
            PathUtils.deleteDirectory(folder);
        }
        try (var processes = new ProcessManager(folder)) {
            Server server = system.setUp(processes);
            processes.serve(server);
            if (Files.notExists(seeded)) {
                seed(processes, server);
                Files.createFile(seeded);
            }
            if (options.includesRestart()) {
                restart(processes, server);
            }
            if (!options.seedOnly && !options.workloadsOf(system).isEmpty()) {
                processes.warmDatabase();
                system.warmCaches(server.endpoint(), users);
            }
            for (Workload workload : options.workloadsOf(system)) {
                for (AccessPattern access : options.accesses) {
                    runWorkload(processes, server, workload, access);
                }
            }
            runEnduranceScenarios(processes, server);
        }
        return allCorrect;
    }

    private void runEnduranceScenarios(ProcessManager processes, Server server)
            throws IOException, InterruptedException {
        var context = new WorkloadContext(
                server.endpoint(), users, options.accesses.getFirst(), options.connections, options.arrivalsPerSecond);
        var endurance = new EnduranceScenarios(
                processes, context, Duration.ofSeconds(options.warmUpSeconds), Duration.ofSeconds(options.seconds));
        if (options.includesEndurance(Options.OVERLOAD, system)) {
            system.reset(server.endpoint());
            endurance.overload();
        }
        if (options.includesEndurance(Options.SOAK, system)) {
            endurance.soak();
        }
        if (options.includesEndurance(Options.EXPIRY, system)) {
            endurance.expiry();
        }
        if (options.includesEndurance(Options.CRASH, system)) {
            endurance.crash(server);
        }
        allCorrect &= endurance.allCorrect();
    }

    private void seed(ProcessManager processes, Server server) {
        System.err.printf("Seeding %s with %,d users%n", system.name(), users);
        Instant start = Instant.now();
        system.seed(processes, server.endpoint(), users);
        System.err.printf(
                "Seeded in %d s%n", Duration.between(start, Instant.now()).toSeconds());
    }

    private void restart(ProcessManager processes, Server server) throws IOException, InterruptedException {
        processes.stopLatest();
        Duration startUp = processes.serve(server);
        Thread.sleep(IDLE_WAIT);
        var restart = new Restart(system.name(), users, startUp.toMillis() / 1e3, processes.serverMegabytes());
        results.add(restart);
        System.out.println("| restart " + MarkdownReport.of(restart));
    }

    /** Prepares and measures one workload. A failure is reported, and the remaining workloads still run. */
    private void runWorkload(ProcessManager processes, Server server, Workload workload, AccessPattern access)
            throws InterruptedException {
        var row = new Row(workload.name(), system.name(), users, access);
        try {
            system.reset(server.endpoint());
            var context = new WorkloadContext(
                    server.endpoint(), users, access, options.connections, options.arrivalsPerSecond);
            Load load = workload.preparation().apply(context);
            if (!options.seedOnly) {
                measure(row, load, processes);
            }
        } catch (IOException | UncheckedIOException | IllegalStateException e) {
            fail(row, e.toString());
        }
    }

    private void measure(Row row, Load load, ProcessManager processes) throws IOException, InterruptedException {
        Duration warmUp =
                Duration.ofSeconds(options.warmUpSeconds).multipliedBy(system.warmUpFactor() + (warm ? 0L : 1L));
        CpuTime start = CpuTime.now();
        Measurement measurement = load.run(warmUp, Duration.ofSeconds(options.seconds));
        warm = true;
        var timed =
                new Timed(row, measurement, processes.megabytes(), CpuTime.now().percentStolenSince(start));
        results.add(timed);
        System.out.println(MarkdownReport.of(timed));
        if (measurement.firstWrong() != null) {
            fail(row, measurement.firstWrong());
        }
    }

    private void fail(Row row, String reason) {
        allCorrect = false;
        System.err.printf("%s on %s went wrong: %s%n", row.workload(), row.system(), reason);
    }
}
