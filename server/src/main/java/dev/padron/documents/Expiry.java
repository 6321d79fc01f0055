package dev.padron.documents;

import dev.padron.storage.Entry;
import dev.padron.storage.Key;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Frees the space of what has expired. Reads check deadlines themselves, so nothing waits for this. */
public final class Expiry {
    static final DueQueue DOCUMENTS = new DueQueue("expiring-documents");
    private static final DueQueue PARTS = new DueQueue("expiring-parts");

    private Expiry() {}

    public static List<Chore> chores() {
        Function<Access, @Nullable Instant> now = access -> access.database().now();
        return List.of(
                new Chore("expire documents", new Sweep(DOCUMENTS, 16, now, Expiry::deleteDocuments)),
                new Chore("expire sessions and tokens", new Sweep(PARTS, 64, now, Expiry::deleteParts)));
    }

    /** A later deadline leaves the queue alone: the entry is moved once, when it falls due, not at each extension. */
    static void schedule(Edit edit, Key part, Instant deadline) {
        Entry stored = edit.storage().get(part);
        Instant queued = stored == null ? null : Envelope.decode(stored.value()).deadline();
        if (queued == null || deadline.isBefore(queued)) {
            edit.enqueue(new DueQueue.Due(PARTS, deadline, part));
        }
    }

    private static void deleteDocuments(Edit edit, List<DueQueue.Due> entries) {
        for (DueQueue.Due due : entries) {
            Document document = edit.stored(due.path());
            if (document != null && document.isExpiredAt(edit.now())) {
                edit.delete(document.path());
            } else if (document != null && document.expiresAt() != null) {
                edit.enqueue(DOCUMENTS.entry(document.expiresAt(), document.path()));
            }
        }
    }

    private static void deleteParts(Edit edit, List<DueQueue.Due> entries) {
        for (Entry part : edit.storage()
                .getAll(entries.stream().map(DueQueue.Due::subject).toList())) {
            Instant deadline =
                    part == null ? null : Envelope.decode(part.value()).deadline();
            if (part == null || deadline == null) {
                continue;
            }
            if (deadline.isAfter(edit.now())) {
                edit.enqueue(new DueQueue.Due(PARTS, deadline, part.key()));
            } else {
                edit.deletePart(part);
            }
        }
    }
}
