package dev.padron.rest.http;

import dev.padron.rest.Route;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;

/** Bounds the calls and the bytes of bodies that are in the process at once, so that overload costs no memory. */
final class Intake {
    private static final int MAX_CALLS = 4_096;

    /** A body takes many times its size once it is parsed. */
    private final long maxBodyBytes =
            Math.max(Runtime.getRuntime().maxMemory() / 32, Route.LARGE_BODY_BYTES + (1L << 20));

    private final Semaphore calls = new Semaphore(MAX_CALLS);
    private final AtomicLong bodyBytes = new AtomicLong();

    boolean admitCall() {
        return calls.tryAcquire();
    }

    void releaseCall() {
        calls.release();
    }

    /** The bytes are counted either way, and must be released. */
    boolean admitBytes(int count) {
        return bodyBytes.addAndGet(count) <= maxBodyBytes;
    }

    void releaseBytes(int count) {
        bodyBytes.addAndGet(-count);
    }

    /** A handler may outlive its connection, and the store must not be closed under it. */
    void awaitIdle() {
        calls.acquireUninterruptibly(MAX_CALLS);
    }
}
