package dev.padron.transfer.formats;

import dev.padron.transfer.files.Row;

/** Takes records in an order in which they can be stored: a role or an organisation before whatever names it. */
@FunctionalInterface
public interface Sink {
    /** @param row a user's record, or {@code {"id" or "path", "body"}} for any other kind */
    void accept(String kind, Row row);
}
