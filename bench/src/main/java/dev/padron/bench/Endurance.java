package dev.padron.bench;

import dev.padron.bench.contenders.Site;
import dev.padron.bench.load.HttpLoad;
import dev.padron.bench.load.Measurement;
import dev.padron.bench.load.Tally;
import dev.padron.bench.workloads.Stage;
import dev.padron.bench.workloads.Strains;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;

/** How Padron bears too much work, work that goes on and on, and a long sweep. Each run prints a Markdown table. */
final class Endurance {
    private static final int PEAK_CONNECTIONS = 8;
    private static final int OVERLOAD_CONNECTIONS = 3_000;

    /** Three times the peak, and the session checks that ride along. */
    private static final double OVERLOAD_FACTOR = 3 / 0.9;

    private static final int EXPIRING_SESSIONS = 1_000_000;

    /** Long enough to open them all, and to time logins before the first is due. */
    private static final Duration SESSION_LIFE = Duration.ofSeconds(110);

    private final Site site;
    private final Stage stage;
    private final Duration warmUp;
    private final Duration period;
    private boolean allRight = true;

    Endurance(Site site, Stage stage, Duration warmUp, Duration period) {
        this.site = site;
        this.stage = stage;
        this.warmUp = warmUp;
        this.period = period;
    }

    /** Overloads twice over, so that the table shows whether memory goes on growing. */
    void overload() throws IOException {
        System.out.println(
                "| Work | Load | Good a second | Of the peak | 429 a second | p50 ms | p99 ms | Memory MB |");
        System.out.println("|---|---|--:|--:|--:|--:|--:|--:|");
        for (Strains.Costly work : new Strains(stage).costly()) {
            Tally flatOut = new HttpLoad(stage.endpoint(), PEAK_CONNECTIONS, 0, work.calls())
                    .run(() -> new Tally(warmUp.multipliedBy(2), period).allowingRefusals());
            double peak = flatOut.measurement().callsPerSecond();
            print(work.name() + " | peak", flatOut, peak);
            var tooMuch = new HttpLoad(
                    stage.endpoint(), OVERLOAD_CONNECTIONS, (int) Math.ceil(peak * OVERLOAD_FACTOR), work.calls());
            for (String load : List.of("three times", "again")) {
                print(
                        work.name() + " | " + load,
                        tooMuch.run(() -> new Tally(warmUp, period).allowingRefusals()),
                        peak);
            }
        }
    }

    void soak() throws IOException {
        var strains = new Strains(stage);
        var load = new HttpLoad(stage.endpoint(), stage.connections(), stage.arrivalsPerSecond(), strains::everyday);
        System.out.println("| Seconds | Calls a second | p50 ms | p99 ms | Wrong | Memory MB | Disk MB |");
        System.out.println("|--:|--:|--:|--:|--:|--:|--:|");
        strains.shortenSessions(Duration.ofSeconds(30));
        for (Duration done = Duration.ZERO; done.compareTo(period) < 0; ) {
            Duration sample = Collections.min(List.of(Duration.ofMinutes(1), period.minus(done)));
            Measurement measured = checked(load.run(done.isZero() ? warmUp : Duration.ZERO, sample));
            done = done.plus(sample);
            System.out.printf(
                    "| %d | %,.0f | %.1f | %.1f | %d | %,d | %,d |%n",
                    done.toSeconds(),
                    measured.callsPerSecond(),
                    measured.p50Millis(),
                    measured.p99Millis(),
                    measured.wrong(),
                    site.megabytes(),
                    site.diskMegabytes());
        }
        strains.restoreSessions();
    }

    void expiry() throws IOException {
        var strains = new Strains(stage);
        var logins = new HttpLoad(stage.endpoint(), stage.connections(), stage.arrivalsPerSecond(), strains::login);
        strains.shortenSessions(SESSION_LIFE);
        Instant firstDue = Instant.now().plus(SESSION_LIFE);
        strains.openAnonymousSessions(EXPIRING_SESSIONS);
        strains.restoreSessions();

        Duration spare = Duration.between(Instant.now(), firstDue).minus(period);
        if (spare.compareTo(warmUp) < 0) {
            throw new IllegalStateException("The sessions would expire before logins had been timed without them");
        }
        System.out.println("| Logins | A second | p50 ms | p99 ms |");
        System.out.println("|---|--:|--:|--:|");
        print("Before any session is due", logins.run(spare, period));
        print("While they are swept", logins.run(warmUp, period));
    }

    boolean wasAllRight() {
        return allRight;
    }

    private void print(String label, Tally tally, double peak) {
        Measurement measured = checked(tally.measurement());
        System.out.printf(
                "| %s | %,.0f | %.0f%% | %,.0f | %,.0f | %,.0f | %,d |%n",
                label,
                measured.callsPerSecond(),
                100 * measured.callsPerSecond() / peak,
                tally.refusedPerSecond(),
                measured.p50Millis(),
                measured.p99Millis(),
                site.megabytes());
    }

    private void print(String label, Measurement measured) {
        System.out.printf(
                "| %s | %,.0f | %.1f | %.1f |%n",
                label, checked(measured).callsPerSecond(), measured.p50Millis(), measured.p99Millis());
    }

    private Measurement checked(Measurement measurement) {
        if (measurement.firstWrong() != null) {
            allRight = false;
            System.err.println("A wrong answer: " + measurement.firstWrong());
        }
        return measurement;
    }
}
