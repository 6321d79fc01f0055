package dev.padron.storage;

/** The database undid a commit to break a cycle of locks. Nothing was written, so it may be tried again. */
public final class Deadlock extends RuntimeException {
    public Deadlock() {
        super(null, null, false, false);
    }
}
