package dev.padron.bench.load;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.function.Supplier;

/**
 * Sends calls over many connections from one thread, to leave as much of the machine as it can to the server.
 *
 * @param perSecond a fixed arrival rate, or 0 to send each connection's next call as soon as its last is answered.
 *     At a fixed rate a call is timed from when it was due, so a server that stalls is charged for the calls that
 *     it kept from being sent.
 */
public record HttpLoad(Endpoint endpoint, int connections, int perSecond, Supplier<Call> calls) implements Load {
    private static final Duration DRAIN_LIMIT = Duration.ofSeconds(30);

    @Override
    public Measurement run(Duration warmUp, Duration period) throws IOException {
        return run(() -> new Tally(warmUp, period)).measurement();
    }

    /** @param tallies asked once the connections are open, since a tally starts its clock when it is made */
    public Tally run(Supplier<Tally> tallies) throws IOException {
        var opened = new ArrayList<Connection>();
        try (var selector = Selector.open()) {
            for (int i = 0; i < connections; i++) {
                opened.add(new Connection(endpoint, selector));
            }
            return new Run(selector, opened, tallies.get()).complete();
        } finally {
            for (Connection connection : opened) {
                connection.close();
            }
        }
    }

    private record InFlight(Connection connection, Call call, long sinceNanos) {}

    private final class Run {
        private final Selector selector;
        private final Queue<Connection> idle;
        private final Tally tally;
        private final long startNanos = System.nanoTime();
        private long sent;

        Run(Selector selector, List<Connection> opened, Tally tally) {
            this.selector = selector;
            this.idle = new ArrayDeque<>(opened);
            this.tally = tally;
        }

        Tally complete() throws IOException {
            while (!tally.isOver()) {
                sendWhatIsDue();
                selector.select(this::onReady, 1);
            }
            chargeForBacklog();
            drain();
            return tally;
        }

        private void sendWhatIsDue() throws IOException {
            while (!idle.isEmpty()) {
                long now = System.nanoTime();
                long due = perSecond == 0 ? now : dueNanos(sent);
                if (due - now > 0) {
                    return;
                }
                send(new InFlight(idle.remove(), calls.get(), due));
                sent++;
            }
        }

        private long dueNanos(long call) {
            return startNanos + (long) (call * 1e9 / perSecond);
        }

        private void send(InFlight flight) throws IOException {
            flight.connection.key().attach(flight);
            flight.connection.send(flight.call);
        }

        private void onReady(SelectionKey key) {
            try {
                if (!(key.attachment() instanceof InFlight flight)) {
                    throw new IOException("The server closed an idle connection");
                }
                Answer answer = flight.connection.advance();
                if (answer != null) {
                    onAnswer(flight, answer);
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        private void onAnswer(InFlight flight, Answer answer) throws IOException {
            Call next = flight.call.next();
            if (!flight.call.accepts(answer)) {
                tally.notAccepted(flight.call, answer);
            } else if (next == null) {
                tally.right(flight.call.weight(), flight.sinceNanos);
            } else {
                send(new InFlight(flight.connection, next, flight.sinceNanos));
                return;
            }
            flight.connection.key().attach(null);
            idle.add(flight.connection);
        }

        private void chargeForBacklog() {
            for (SelectionKey key : selector.keys()) {
                if (key.attachment() instanceof InFlight flight) {
                    tally.unanswered(flight.sinceNanos);
                }
            }
            long now = System.nanoTime();
            for (long call = sent; perSecond > 0 && dueNanos(call) - now < 0; call++) {
                tally.unanswered(dueNanos(call));
            }
        }

        /** Waits for the calls in flight, so that they neither go unchecked nor weigh on the next run. */
        private void drain() throws IOException {
            long deadline = System.nanoTime() + DRAIN_LIMIT.toNanos();
            while (idle.size() < connections) {
                if (System.nanoTime() - deadline > 0) {
                    tally.wrong("A call had no answer after " + DRAIN_LIMIT);
                    return;
                }
                selector.select(this::onReady, 100);
            }
        }
    }
}
