package dev.padron.bench;

import dev.padron.bench.contenders.Contender;
import dev.padron.bench.contenders.Contender.Server;
import dev.padron.bench.contenders.Site;
import dev.padron.bench.load.Load;
import dev.padron.bench.load.Measurement;
import dev.padron.bench.population.Access;
import dev.padron.bench.report.Results;
import dev.padron.bench.report.Results.Restart;
import dev.padron.bench.report.Results.Timed;
import dev.padron.bench.report.Row;
import dev.padron.bench.report.Tables;
import dev.padron.bench.workloads.Stage;
import dev.padron.bench.workloads.Workload;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import org.apache.commons.io.file.PathUtils;

/** One system at one size: seeds it unless an earlier run did, and measures the chosen rows. */
final class Trial {
    private static final Duration SETTLING = Duration.ofSeconds(3);

    private final Contender contender;
    private final int users;
    private final Options options;
    private final Results results;
    private boolean warm;
    private boolean allRight = true;

    Trial(Contender contender, int users, Options options, Results results) {
        this.contender = contender;
        this.users = users;
        this.options = options;
        this.results = results;
    }

    /** Returns whether every answer was right. */
    boolean run() throws IOException, InterruptedException {
        Path folder = options.folder.resolve(contender.name() + "-" + users);
        Path seeded = folder.resolve("seeded");
        if (Files.exists(folder) && Files.notExists(seeded)) {
            PathUtils.deleteDirectory(folder);
        }
        try (var site = new Site(folder)) {
            Server server = contender.setUp(site);
            site.serve(server);
            if (Files.notExists(seeded)) {
                seed(site, server);
                Files.createFile(seeded);
            }
            if (options.includesRestart()) {
                restart(site, server);
            }
            if (!options.seedOnly && !options.workloadsOf(contender).isEmpty()) {
                site.warmDatabase();
                contender.prime(server.endpoint(), users);
            }
            for (Workload workload : options.workloadsOf(contender)) {
                for (Access access : options.accesses) {
                    attempt(site, server, workload, access);
                }
            }
            endure(site, server);
        }
        return allRight;
    }

    private void endure(Site site, Server server) throws IOException {
        var stage = new Stage(
                server.endpoint(), users, options.accesses.getFirst(), options.connections, options.arrivalsPerSecond);
        var endurance = new Endurance(
                site, stage, Duration.ofSeconds(options.warmUpSeconds), Duration.ofSeconds(options.seconds));
        if (options.includesEndurance(Options.OVERLOAD, contender)) {
            contender.reset(server.endpoint());
            endurance.overload();
        }
        if (options.includesEndurance(Options.SOAK, contender)) {
            endurance.soak();
        }
        if (options.includesEndurance(Options.EXPIRY, contender)) {
            endurance.expiry();
        }
        allRight &= endurance.wasAllRight();
    }

    private void seed(Site site, Server server) {
        System.err.printf("Seeding %s with %,d users%n", contender.name(), users);
        Instant start = Instant.now();
        contender.seed(site, server.endpoint(), users);
        System.err.printf(
                "Seeded in %d s%n", Duration.between(start, Instant.now()).toSeconds());
    }

    private void restart(Site site, Server server) throws IOException, InterruptedException {
        site.stopLatest();
        Duration startUp = site.serve(server);
        Thread.sleep(SETTLING);
        var restart = new Restart(contender.name(), users, startUp.toMillis() / 1e3, site.serverMegabytes());
        results.add(restart);
        System.out.println("| restart " + Tables.of(restart));
    }

    /** A row that can't be run is reported, and doesn't cost the rows after it. */
    private void attempt(Site site, Server server, Workload workload, Access access) throws InterruptedException {
        var row = new Row(workload.name(), contender.name(), users, access);
        try {
            contender.reset(server.endpoint());
            var stage = new Stage(server.endpoint(), users, access, options.connections, options.arrivalsPerSecond);
            Load load = workload.preparation().apply(stage);
            if (!options.seedOnly) {
                measure(row, load, site);
            }
        } catch (IOException | UncheckedIOException | IllegalStateException e) {
            fail(row, e.toString());
        }
    }

    private void measure(Row row, Load load, Site site) throws IOException, InterruptedException {
        Duration warmUp =
                Duration.ofSeconds(options.warmUpSeconds).multipliedBy(contender.warmUpFactor() + (warm ? 0L : 1L));
        ProcessorTime start = ProcessorTime.now();
        Measurement measurement = load.run(warmUp, Duration.ofSeconds(options.seconds));
        warm = true;
        var timed = new Timed(
                row, measurement, site.megabytes(), ProcessorTime.now().percentStolenSince(start));
        results.add(timed);
        System.out.println(Tables.of(timed));
        if (measurement.firstWrong() != null) {
            fail(row, measurement.firstWrong());
        }
    }

    private void fail(Row row, String reason) {
        allRight = false;
        System.err.printf("%s on %s went wrong: %s%n", row.workload(), row.system(), reason);
    }
}
