package dev.padron.bench.contenders;

import dev.padron.bench.load.Endpoint;
import dev.padron.bench.workloads.KeycloakWorkloads;
import dev.padron.bench.workloads.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Keycloak in production mode on PostgreSQL, as one node with local caches. Maven fetches it on first use. */
public record KeycloakContender(Path project, String secret) implements Contender {
    /** It imports a few hundred users a second. Fewer users only favour it: these all fit its cache. */
    public static final int MOST_USERS = 10_000;

    private static final String VERSION = "26.7.3";

    @Override
    public String name() {
        return "keycloak";
    }

    @Override
    public int users(int wanted) {
        return Math.min(wanted, MOST_USERS);
    }

    @Override
    public int warmUpFactor() {
        return 2;
    }

    @Override
    public List<Workload> workloads() {
        return new KeycloakWorkloads(secret).all();
    }

    @Override
    public Server setUp(Site site) throws IOException, InterruptedException {
        Path launcher = site.folder().resolve("keycloak-" + VERSION + "/bin/kc.sh");
        if (Files.notExists(launcher)) {
            install(site, launcher);
        }
        int port = Site.freePort();
        var command = new ProcessBuilder(
                launcher.toString(),
                "start",
                "--optimized",
                "--cache=local",
                "--http-enabled=true",
                "--http-host=" + Endpoint.HOST,
                "--http-port=" + port,
                "--hostname-strict=false",
                "--db-url=jdbc:postgresql://" + Endpoint.HOST + ":" + site.startPostgres() + "/postgres",
                "--db-username=postgres");
        command.environment()
                .putAll(Map.of(
                        "KC_BOOTSTRAP_ADMIN_USERNAME",
                        "admin",
                        "KC_BOOTSTRAP_ADMIN_PASSWORD",
                        secret,
                        "KC_CACHE_EMBEDDED_USERS_MAX_COUNT",
                        Integer.toString(10 * MOST_USERS),
                        "JAVA_OPTS_KC_HEAP",
                        "-Xms64m -Xmx2g"));
        return new Server(command, new Endpoint(port, "None"), "/realms/master");
    }

    private void install(Site site, Path launcher) throws IOException, InterruptedException {
        site.runToEnd(new ProcessBuilder(
                        "mvn",
                        "-B",
                        "--non-recursive",
                        "dependency:unpack",
                        "-Dartifact=org.keycloak:keycloak-quarkus-dist:" + VERSION + ":zip",
                        "-Dmdep.overWriteReleases=true",
                        "-DoutputDirectory=" + site.folder())
                .directory(project.toFile()));
        site.runToEnd(new ProcessBuilder(launcher.toString(), "build", "--db=postgres"));
    }

    @Override
    public void prime(Endpoint endpoint, int users) {
        new KeycloakWorkloads(secret).readEveryone(endpoint, users);
    }

    @Override
    public void seed(Site site, Endpoint endpoint, int users) {
        new KeycloakWorkloads(secret).seed(endpoint, users);
        // Its attribute search compares in lower case, which none of its own indexes serves.
        site.execute("CREATE INDEX ON user_attribute (name, lower(value)); ANALYZE");
    }
}
