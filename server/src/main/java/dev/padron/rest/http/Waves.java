package dev.padron.rest.http;

import io.vertx.core.Context;
import java.util.ArrayDeque;
import java.util.Queue;

/**
 * Starts one event loop's calls on virtual threads, a wave at a time. JDK 25's scheduler stays with a submitter's queue
 * until that is empty. So an unbroken stream of calls would starve the other loops' calls, and every call whose commit
 * is done. Between two waves the queue is empty, and a carrier thread looks elsewhere.
 */
final class Waves {
    private static final int CALLS_PER_WAVE = 64;

    private final Context eventLoop;
    private final Queue<Runnable> waiting = new ArrayDeque<>();
    private int started;

    Waves(Context eventLoop) {
        this.eventLoop = eventLoop;
    }

    /** On the event loop. {@link Intake} bounds how many may wait. */
    void start(Runnable call) {
        waiting.add(call);
        fillWave();
    }

    private void fillWave() {
        while (started < CALLS_PER_WAVE && !waiting.isEmpty()) {
            Thread.startVirtualThread(waiting.remove());
            if (++started == CALLS_PER_WAVE) {
                Thread.startVirtualThread(() -> eventLoop.runOnContext(_ -> beginWave()));
            }
        }
    }

    private void beginWave() {
        started = 0;
        fillWave();
    }
}
