package dev.padron.bench.systems;

import dev.padron.bench.load.Call;
import dev.padron.bench.load.Endpoint;
import dev.padron.bench.load.Polling;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Deque;
import java.util.Objects;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** The folder and the processes of one system at one size. Closing it stops the processes and keeps the data. */
public final class ProcessManager implements Closeable {
    private static final Duration START_LIMIT = Duration.ofMinutes(10);
    private static final Duration STOP_LIMIT = Duration.ofSeconds(60);

    private record RunningProcess(ProcessHandle process, Closeable stopper) {}

    private final Path folder;
    private final Deque<RunningProcess> running = new ConcurrentLinkedDeque<>();
    private @Nullable DataSource database;

    public ProcessManager(Path folder) throws IOException {
        this.folder = Files.createDirectories(folder.toAbsolutePath());
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    }

    Path folder() {
        return folder;
    }

    static int freePort() throws IOException {
        try (var socket = new ServerSocket(0, 1, Endpoint.ADDRESS)) {
            return socket.getLocalPort();
        }
    }

    Process start(ProcessBuilder command) throws IOException {
        Process process =
                command.redirectErrorStream(true).redirectOutput(log()).start();
        running.push(new RunningProcess(process.toHandle(), () -> stop(process)));
        return process;
    }

    /** Starts a server, and returns how long it took to become ready. */
    public Duration serve(SystemUnderTest.Server server) throws IOException {
        long start = System.nanoTime();
        Process process = start(server.command());
        Polling.await("the server to start", START_LIMIT, Duration.ofMillis(20), () -> {
            if (!process.isAlive()) {
                throw new IllegalStateException("The server stopped; see " + log().file());
            }
            return isReady(server);
        });
        return Duration.ofNanos(System.nanoTime() - start);
    }

    private static boolean isReady(SystemUnderTest.Server server) {
        try {
            server.endpoint().send(Call.get(server.readyPath()));
            return true;
        } catch (UncheckedIOException | IllegalStateException notYet) {
            return false;
        }
    }

    void runToCompletion(ProcessBuilder command) throws IOException, InterruptedException {
        int status = start(command).waitFor();
        stopLatest();
        if (status != 0) {
            throw new IllegalStateException(command.command().getFirst() + " failed; see " + log().file());
        }
    }

    /** Starts PostgreSQL and returns its port. Every system that uses it gets the same configuration. */
    int startPostgres() throws IOException {
        Path data = folder.resolve("postgres");
        EmbeddedPostgres postgres = EmbeddedPostgres.builder()
                .setDataDirectory(data)
                .setCleanDataDirectory(false)
                .setRegisterShutdownHook(false)
                .setPGStartupWait(START_LIMIT)
                .setOutputRedirector(log())
                .setErrorRedirector(log())
                .setServerConfig("listen_addresses", Endpoint.HOST)
                // The embedded PostgreSQL library is meant for tests, and turns off both durability settings.
                .setServerConfig("fsync", "on")
                .setServerConfig("synchronous_commit", "on")
                .setServerConfig("shared_buffers", "2GB")
                .setServerConfig("max_wal_size", "4GB")
                .start();
        long pid = Long.parseLong(
                Files.readAllLines(data.resolve("postmaster.pid")).getFirst());
        running.push(new RunningProcess(ProcessHandle.of(pid).orElseThrow(), postgres));
        database = postgres.getPostgresDatabase();
        return postgres.getPort();
    }

    /**
     * Loads the tables into PostgreSQL's buffers, if it is running. The largest go first, so they are evicted first.
     */
    public void warmDatabase() {
        if (database != null) {
            execute("""
                    CREATE EXTENSION IF NOT EXISTS pg_prewarm;
                    SELECT pg_prewarm(oid) FROM (
                        SELECT oid FROM pg_class WHERE relnamespace = 'public'::regnamespace AND relkind IN ('r', 'i')
                         ORDER BY pg_relation_size(oid) DESC) largest_first""");
        }
    }

    /** Runs SQL on the PostgreSQL that was started here. */
    void execute(String sql) {
        try (var connection = Objects.requireNonNull(database).getConnection();
                var statement = connection.createStatement()) {
            statement.execute(sql);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    /** The total memory of all running processes, including the database. */
    public long megabytes() {
        return running.stream()
                        .mapToLong(each -> ProcessMemory.kibibytes(each.process))
                        .sum()
                * 1024
                / 1_000_000;
    }

    /** The memory of the server process, without its database. */
    public long serverMegabytes() {
        return ProcessMemory.kibibytes(running.getFirst().process) * 1024 / 1_000_000;
    }

    public long diskMegabytes() {
        return bytesIn(folder.toFile()) / 1_000_000;
    }

    /** Uses {@link File} because, unlike Files.walk, it does not throw when a file is deleted during the scan. */
    private static long bytesIn(File file) {
        File[] children = file.listFiles();
        return children == null
                ? file.length()
                : Stream.of(children).mapToLong(ProcessManager::bytesIn).sum();
    }

    public void killLatest() {
        running.getFirst().process.destroyForcibly();
    }

    public void stopLatest() {
        RunningProcess latest = running.poll();
        try {
            if (latest != null) {
                latest.stopper.close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void stop(Process process) {
        process.destroy();
        process.onExit()
                .completeOnTimeout(process, STOP_LIMIT.toSeconds(), TimeUnit.SECONDS)
                .join()
                .destroyForcibly();
    }

    private Redirect log() {
        return Redirect.appendTo(folder.resolve("log").toFile());
    }

    @Override
    public void close() {
        while (!running.isEmpty()) {
            stopLatest();
        }
    }
}
