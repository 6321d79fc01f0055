package dev.padron.bench.contenders;

import dev.padron.bench.load.Call;
import dev.padron.bench.load.Endpoint;
import dev.padron.bench.load.Patience;
import dev.padron.bench.reference.ReferenceServer;
import dev.padron.bench.workloads.Mix;
import dev.padron.bench.workloads.Workload;
import java.io.IOException;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/**
 * The hand-written server, in a process of its own.
 *
 * @param name its store: {@code nothing}, {@code redis} or {@code postgres}
 * @param key sent and ignored, so that its requests are the size of Padron's
 */
public record ReferenceContender(String name, String key) implements Contender {

    @Override
    public List<Workload> workloads() {
        return Mix.WORKLOADS;
    }

    @Override
    public Server setUp(Site site) throws IOException {
        int storePort = switch (name) {
            case "redis" -> startRedis(site);
            case "postgres" -> site.startPostgres();
            default -> 0;
        };
        int port = Site.freePort();
        var command = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:+UseParallelGC",
                "-Xms256m",
                "-Xmx512m",
                "--enable-native-access=ALL-UNNAMED",
                "--sun-misc-unsafe-memory-access=allow",
                "-cp",
                System.getProperty("java.class.path"),
                ReferenceServer.class.getName(),
                name,
                Integer.toString(port),
                Integer.toString(storePort));
        return new Server(command, new Endpoint(port, "Bearer " + key), "/readyz");
    }

    /** Its log is never rewritten, which spares it a fork in the middle of a row. */
    private static int startRedis(Site site) throws IOException {
        int port = Site.freePort();
        var command = new ProcessBuilder("redis-server", "--bind", Endpoint.HOST, "--port", Integer.toString(port));
        command.command().addAll(List.of("--appendonly", "yes", "--appendfsync", "always"));
        command.command().addAll(List.of("--save", "", "--auto-aof-rewrite-percentage", "0"));
        site.start(command.directory(site.folder().toFile()));
        Patience.await("Redis to load", Duration.ofMinutes(5), Duration.ofMillis(100), () -> answersPing(port));
        return port;
    }

    private static boolean answersPing(int port) {
        try (var socket = new Socket(Endpoint.ADDRESS, port)) {
            socket.getOutputStream().write("PING\r\n".getBytes(StandardCharsets.US_ASCII));
            return socket.getInputStream().read() == '+';
        } catch (IOException notListening) {
            return false;
        }
    }

    @Override
    public void seed(Site site, Endpoint endpoint, int users) {
        endpoint.send(Call.post("/seed?users=" + users, "{}"));
    }
}
