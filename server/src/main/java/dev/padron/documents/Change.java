package dev.padron.documents;

import java.time.Instant;
import java.util.List;

/** One line of the change log. It never holds a body or a secret. */
public record Change(String type, String path) {
    /** All that one commit changed. */
    public record Batch(Instant time, List<Change> changes) {}
}
