package dev.padron.rest;

import dev.padron.problem.Problem;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs failures without the personal data and secrets that exceptions' messages may quote. */
public final class FailureLog {
    private static final Logger LOG = LoggerFactory.getLogger(FailureLog.class);
    private static final AtomicLong LAST_ENGINE_FAILURE_SECOND = new AtomicLong();

    private FailureLog() {}

    /** An outage fails thousands of calls a second, and one line a second says as much. */
    static void engineFailed(Problem problem) {
        long second = TimeUnit.NANOSECONDS.toSeconds(System.nanoTime());
        if (LAST_ENGINE_FAILURE_SECOND.getAndSet(second) != second) {
            LOG.warn("Calls are failing: {}", problem.detail());
        }
    }

    public static void bug(String where, Throwable failure) {
        LOG.error("A call to {} failed", where, withoutMessages(failure));
    }

    private static Throwable withoutMessages(Throwable failure) {
        Throwable cause = failure.getCause();
        Throwable bare = new Throwable(failure.getClass().getName(), cause == null ? null : withoutMessages(cause));
        bare.setStackTrace(failure.getStackTrace());
        return bare;
    }
}
