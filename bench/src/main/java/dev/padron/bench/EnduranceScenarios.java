package dev.padron.bench;

import dev.padron.bench.load.HttpLoad;
import dev.padron.bench.load.Measurement;
import dev.padron.bench.load.ResponseRecorder;
import dev.padron.bench.systems.ProcessManager;
import dev.padron.bench.systems.SystemUnderTest;
import dev.padron.bench.workloads.EnduranceRequests;
import dev.padron.bench.workloads.Mix;
import dev.padron.bench.workloads.WebhookSubscription;
import dev.padron.bench.workloads.WorkloadContext;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;

/** The overload, soak, session expiry and crash scenarios. Each prints a Markdown table. */
final class EnduranceScenarios {
    private static final int PEAK_CONNECTIONS = 8;
    private static final int OVERLOAD_CONNECTIONS = 3_000;

    /** Three times the peak rate, plus the one request in ten that is an uncounted session check. */
    private static final double OVERLOAD_FACTOR = 3 / 0.9;

    private static final int EXPIRING_SESSIONS = 1_000_000;

    /** Long enough to create all the sessions and to measure logins before the first session expires. */
    private static final Duration SESSION_LIFETIME = Duration.ofSeconds(110);

    private final ProcessManager processes;
    private final WorkloadContext context;
    private final Duration warmUp;
    private final Duration period;
    private boolean allCorrect = true;

    EnduranceScenarios(ProcessManager processes, WorkloadContext context, Duration warmUp, Duration period) {
        this.processes = processes;
        this.context = context;
        this.warmUp = warmUp;
        this.period = period;
    }

    /** Overloads the server twice, so that the table shows whether its memory keeps growing. */
    void overload() throws IOException {
        System.out.println(
                "| Work | Load | Good a second | Of the peak | 429 a second | p50 ms | p99 ms | Memory MB |");
        System.out.println("|---|---|--:|--:|--:|--:|--:|--:|");
        for (EnduranceRequests.ExpensiveWorkload work : new EnduranceRequests(context).expensive()) {
            ResponseRecorder peakRun = new HttpLoad(context.endpoint(), PEAK_CONNECTIONS, 0, work.calls())
                    .run(() -> new ResponseRecorder(warmUp.multipliedBy(2), period).allowingRejections());
            double peak = peakRun.measurement().callsPerSecond();
            print(work.name() + " | peak", peakRun, peak);
            var overload = new HttpLoad(
                    context.endpoint(), OVERLOAD_CONNECTIONS, (int) Math.ceil(peak * OVERLOAD_FACTOR), work.calls());
            for (String load : List.of("three times", "again")) {
                print(
                        work.name() + " | " + load,
                        overload.run(() -> new ResponseRecorder(warmUp, period).allowingRejections()),
                        peak);
            }
        }
    }

    void soak() throws IOException {
        var deliveries = new LongAdder();
        try (var _ = new WebhookSubscription(context.endpoint(), "users", _ -> deliveries.increment())) {
            soak(deliveries);
        }
    }

    private void soak(LongAdder deliveries) throws IOException {
        var requests = new EnduranceRequests(context);
        var load = new HttpLoad(
                context.endpoint(), context.connections(), context.arrivalsPerSecond(), requests::mixedTraffic);
        System.out.println(
                "| Seconds | Calls a second | p50 ms | p99 ms | Wrong | Webhook events | Memory MB | Disk MB |");
        System.out.println("|--:|--:|--:|--:|--:|--:|--:|--:|");
        requests.shortenSessions(Duration.ofSeconds(30));
        for (Duration done = Duration.ZERO; done.compareTo(period) < 0; ) {
            Duration sample = Collections.min(List.of(Duration.ofMinutes(1), period.minus(done)));
            Measurement measured = checked(load.run(done.isZero() ? warmUp : Duration.ZERO, sample));
            done = done.plus(sample);
            System.out.printf(
                    "| %d | %,.0f | %.1f | %.1f | %d | %,d | %,d | %,d |%n",
                    done.toSeconds(),
                    measured.callsPerSecond(),
                    measured.p50Millis(),
                    measured.p99Millis(),
                    measured.wrong(),
                    deliveries.sumThenReset(),
                    processes.megabytes(),
                    processes.diskMegabytes());
        }
        requests.restoreSessions();
    }

    void expiry() throws IOException {
        var requests = new EnduranceRequests(context);
        var logins =
                new HttpLoad(context.endpoint(), context.connections(), context.arrivalsPerSecond(), requests::login);
        requests.shortenSessions(SESSION_LIFETIME);
        Instant firstExpiry = Instant.now().plus(SESSION_LIFETIME);
        requests.openAnonymousSessions(EXPIRING_SESSIONS);
        requests.restoreSessions();

        Duration timeBeforeExpiry = Duration.between(Instant.now(), firstExpiry).minus(period);
        if (timeBeforeExpiry.compareTo(warmUp) < 0) {
            throw new IllegalStateException("The sessions would expire before logins had been timed without them");
        }
        System.out.println("| Logins | A second | p50 ms | p99 ms |");
        System.out.println("|---|--:|--:|--:|");
        print("Before any session is due", logins.run(timeBeforeExpiry, period));
        print("While they are swept", logins.run(warmUp, period));
    }

    /** Kills the server under the mix in batches, which writes the most, and times its next start. */
    void crash(SystemUnderTest.Server server) throws IOException, InterruptedException {
        Duration untilKill = warmUp.plus(period);
        CompletableFuture.delayedExecutor(untilKill.toMillis(), TimeUnit.MILLISECONDS)
                .execute(processes::killLatest);
        try {
            Mix.inBatches(context).run(untilKill, period);
            throw new IllegalStateException("The server went on answering after it was killed");
        } catch (IOException | UncheckedIOException killed) {
            processes.stopLatest();
        }
        Duration startUp = processes.serve(server);
        System.out.println("| Restart after a kill, s |");
        System.out.println("|--:|");
        System.out.printf("| %.1f |%n", startUp.toMillis() / 1e3);
    }

    boolean allCorrect() {
        return allCorrect;
    }

    private void print(String label, ResponseRecorder recorder, double peak) {
        Measurement measured = checked(recorder.measurement());
        System.out.printf(
                "| %s | %,.0f | %.0f%% | %,.0f | %,.0f | %,.0f | %,d |%n",
                label,
                measured.callsPerSecond(),
                100 * measured.callsPerSecond() / peak,
                recorder.rejectedPerSecond(),
                measured.p50Millis(),
                measured.p99Millis(),
                processes.megabytes());
    }

    private void print(String label, Measurement measured) {
        System.out.printf(
                "| %s | %,.0f | %.1f | %.1f |%n",
                label, checked(measured).callsPerSecond(), measured.p50Millis(), measured.p99Millis());
    }

    private Measurement checked(Measurement measurement) {
        if (measurement.firstWrong() != null) {
            allCorrect = false;
            System.err.println("A wrong answer: " + measurement.firstWrong());
        }
        return measurement;
    }
}
