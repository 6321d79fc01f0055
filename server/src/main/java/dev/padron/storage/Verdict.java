package dev.padron.storage;

/** What became of one attempt to commit. */
sealed interface Verdict {
    /** @param head a stamp at or after the commit, or {@link Stamps#ABSENT} for a swap, which has none */
    record Won(long head) implements Verdict {}

    /** @param key the record that had changed, or the start of the range that had */
    record Lost(Key key) implements Verdict {}
}
