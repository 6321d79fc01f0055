package dev.padron.bench.contenders;

import dev.padron.bench.load.Endpoint;
import dev.padron.bench.workloads.ClientWorkloads;
import dev.padron.bench.workloads.DocumentWorkloads;
import dev.padron.bench.workloads.Mix;
import dev.padron.bench.workloads.UserWorkloads;
import dev.padron.bench.workloads.Workload;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Padron as a user runs it: through its launcher, with default settings. */
public record PadronContender(Path launcher, String key, boolean onPostgres) implements Contender {
    private static final int MOST_PRIMED = 1_000_000;

    @Override
    public String name() {
        return onPostgres ? "padron-postgres" : "padron";
    }

    @Override
    public List<Workload> workloads() {
        return Stream.of(Mix.WORKLOADS, ClientWorkloads.ALL, UserWorkloads.ALL, DocumentWorkloads.ALL)
                .flatMap(List::stream)
                .toList();
    }

    @Override
    public Server setUp(Site site) throws IOException, InterruptedException {
        // The launcher builds when the sources have changed, which must not count as start-up time.
        site.runToEnd(new ProcessBuilder(launcher.toString(), "--help"));
        int port = Site.freePort();
        var command = new ProcessBuilder(launcher.toString(), "serve", "--port", Integer.toString(port));
        command.command()
                .addAll(
                        onPostgres
                                ? List.of("--database", databaseUrl(site.startPostgres()))
                                : List.of(
                                        "--data", site.folder().resolve("data").toString()));
        command.directory(site.folder().toFile()).environment().put("PADRON_ADMIN_KEY", key);
        return new Server(command, new Endpoint(port, "Bearer " + key), "/readyz");
    }

    private static String databaseUrl(int port) {
        return "postgres://postgres@" + Endpoint.HOST + ":" + port + "/postgres";
    }

    @Override
    public void seed(Site site, Endpoint endpoint, int users) {
        UserWorkloads.seed(endpoint, users);
    }

    @Override
    public void prime(Endpoint endpoint, int users) {
        if (!onPostgres) {
            UserWorkloads.visitEveryone(endpoint, Math.min(users, MOST_PRIMED));
        }
    }

    @Override
    public void reset(Endpoint endpoint) {
        UserWorkloads.restoreHashCost(endpoint);
    }
}
