package dev.padron.storage.transaction;

import static org.assertj.core.api.Assertions.assertThat;

import dev.padron.problem.ErrorCode;
import dev.padron.problem.Problem;
import dev.padron.storage.Consistency;
import dev.padron.storage.Entry;
import dev.padron.storage.KeyRange;
import dev.padron.storage.StoreFormat;
import dev.padron.storage.StoreReader;
import dev.padron.storage.Table;
import dev.padron.storage.embedded.EmbeddedEngine;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.Stream;

/** Runs random calls through the real store, committer, cache and journal, over a simulated disk, with two power cuts. */
final class Simulation {
    /** A mistake that the checker must notice. */
    enum Fault {
        NONE,
        WRITES_DONT_WAIT,
        DENIALS_DONT_WAIT,
        NO_SYNC,
        SKIPS_AN_ENTRY,
        REPLAYS_DROPPED_ENTRIES,
        CUTS_THE_JOURNAL_FIRST
    }

    private static final int CLIENTS = 4;
    private static final int CACHE_BYTES = 1 << 20;

    /** A few entries, so that records often leave the journal. */
    private static final int MAX_JOURNAL_BYTES = 1_500;

    /** A third run would wait in a key's queue, on a real lock that the scheduler doesn't control. */
    private static final int MAX_RUNS = 2;

    private static final class TooManyRuns extends Error {
        TooManyRuns() {
            super(null, null, false, false);
        }
    }

    private final Random random;
    private final Fault fault;
    private final SimulatedDisk disk;
    private final List<SimulatedCall> calls = new ArrayList<>();
    private int clock;
    private Scheduler scheduler;
    private Store store;

    private Simulation(long seed, Fault fault) {
        this.random = new Random(seed);
        this.fault = fault;
        this.disk = new SimulatedDisk(random, fault);
    }

    /** Returns the calls, once their history has been checked. */
    static List<SimulatedCall> run(long seed, Fault fault) {
        Simulation simulation = new Simulation(seed, fault);
        simulation.runUntilPowerCut();
        simulation.runUntilPowerCut();
        HistoryChecker.check(simulation.calls, simulation.contents());
        return simulation.calls;
    }

    private void runUntilPowerCut() {
        scheduler = new Scheduler(random, 20 + random.nextInt(600));
        Queue<Runnable> flushes = new ArrayDeque<>();
        EmbeddedEngine engine =
                new EmbeddedEngine(disk, random.nextInt(8) == 0 ? 0 : CACHE_BYTES, random.nextInt(MAX_JOURNAL_BYTES));
        store = new Store(engine, new StoreFormat(StoreFormat.VERSION), () -> queueing(flushes));
        disk.pauseWith(() -> {
            // No other task could take the committer's lock, so a pause inside it would stop them all.
            if (!Thread.holdsLock(store.committer())) {
                scheduler.pause();
            }
        });
        repeatWhen(() -> !flushes.isEmpty(), () -> {
            flushes.remove().run();
            if (random.nextInt(6) == 0) {
                checkpoint(engine);
            }
        });
        repeatWhen(() -> !disk.isWritable(), () -> {
            for (int steps = random.nextInt(20); steps > 0; steps--) {
                scheduler.pause();
            }
            disk.recover();
        });
        for (int client = 0; client < CLIENTS; client++) {
            repeatWhen(() -> true, this::makeCall);
        }
        scheduler.runUntilPowerCut();
        disk.recover();
    }

    private static void checkpoint(EmbeddedEngine engine) {
        try {
            engine.checkpoint();
        } catch (Problem writeFailed) {
            // The next start, or a later checkpoint, must still find every record.
        }
    }

    private List<Entry> contents() {
        disk.pauseWith(() -> {});
        EmbeddedEngine engine = new EmbeddedEngine(disk, CACHE_BYTES, MAX_JOURNAL_BYTES);
        return Stream.of(Table.values())
                .flatMap(table -> engine.scan(KeyRange.of(table), Integer.MAX_VALUE).entries().stream())
                .toList();
    }

    private void repeatWhen(BooleanSupplier isReady, Runnable step) {
        scheduler.add(() -> {
            while (true) {
                scheduler.pauseUntil(isReady);
                step.run();
            }
        });
    }

    private void makeCall() {
        SimulatedCall call = new SimulatedCall(calls.size(), random);
        calls.add(call);
        call.startedAt = ++clock;
        Function<StoreReader, Boolean> read = reader -> {
            call.read(reader, scheduler::pause);
            return true;
        };
        try {
            switch (call.type) {
                case READ -> store.read(Consistency.STRONG, read);
                case SNAPSHOT -> store.snapshot(Consistency.STRONG, read);
                default -> transact(call);
            }
            call.outcome = SimulatedCall.Outcome.SUCCEEDED;
        } catch (TooManyRuns gaveUp) {
            call.outcome = SimulatedCall.Outcome.NOT_WRITTEN;
        } catch (Problem failure) {
            if (failure.code() == ErrorCode.UNAVAILABLE) {
                call.outcome = SimulatedCall.Outcome.NOT_WRITTEN;
            }
        }
        call.answeredAt = ++clock;
    }

    private void transact(SimulatedCall call) {
        DurabilityBarrier barrier = new DurabilityBarrier();
        AtomicInteger runs = new AtomicInteger();
        try {
            store.transact(AssumedVersion.NONE, barrier, transaction -> {
                if (runs.incrementAndGet() > MAX_RUNS) {
                    throw new TooManyRuns();
                }
                call.read(transaction, scheduler::pause);
                if (call.type == SimulatedCall.Type.DENIAL) {
                    throw new IllegalStateException("denied");
                }
                if (call.isWrite()) {
                    call.write(transaction);
                }
                scheduler.pause();
                return true;
            });
        } catch (IllegalStateException denial) {
            assertThat(denial).hasMessage("denied");
        }
        call.acceptedAt = ++clock;
        if (fault != (call.isWrite() ? Fault.WRITES_DONT_WAIT : Fault.DENIALS_DONT_WAIT)) {
            scheduler.pause();
            if (!barrier.isOpen()) {
                var _ = barrier.flush();
            }
            scheduler.pauseUntil(barrier::isOpen);
            barrier.await();
        }
    }

    private static ExecutorService queueing(Queue<Runnable> tasks) {
        return new ThreadPoolExecutor(1, 1, 0, TimeUnit.SECONDS, new SynchronousQueue<>()) {
            @Override
            public void execute(Runnable task) {
                tasks.add(task);
            }
        };
    }
}
