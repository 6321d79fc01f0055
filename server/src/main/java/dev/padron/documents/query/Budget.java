package dev.padron.documents.query;

import dev.padron.problem.Problem;
import java.time.Duration;

/** How much one call may read. A page that can go on by cursor stops at a tenth of it. */
final class Budget {
    static final int MAX_DOCUMENTS = 200_000;
    static final Duration MAX_TIME = Duration.ofSeconds(5);

    /** Passing over an index entry costs far less than reading a document. */
    private static final int ENTRIES_PER_DOCUMENT = 25;

    private final int maxDocuments;
    private final long startNanos = System.nanoTime();
    private long entries;
    private long documents;

    Budget(int maxDocuments) {
        this.maxDocuments = maxDocuments;
    }

    void spendEntry() {
        entries++;
    }

    void spendDocument() {
        documents++;
    }

    long entriesRead() {
        return entries;
    }

    long documentsRead() {
        return documents;
    }

    boolean isSpent() {
        return isSpent(1);
    }

    boolean isSpentForOnePage() {
        return isSpent(10);
    }

    /** For the middle of a batch, where only very costly filters over very large documents run this far over. */
    void requireTime() {
        if (System.nanoTime() - startNanos > 2 * MAX_TIME.toNanos()) {
            throw Problem.tooLarge("the filter takes too long on documents of this size; use fewer conditions");
        }
    }

    private boolean isSpent(int parts) {
        return documents + entries / ENTRIES_PER_DOCUMENT > maxDocuments / parts
                || System.nanoTime() - startNanos > MAX_TIME.toNanos() / parts;
    }
}
