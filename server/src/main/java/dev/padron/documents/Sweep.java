package dev.padron.documents;

import dev.padron.storage.Entry;
import dev.padron.storage.Key;
import dev.padron.storage.Range;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A step that takes the due entries off a queue and hands each to its handler, in one transaction. */
public final class Sweep implements Predicate<Access> {
    private final DueQueue queue;
    private final int entriesPerStep;
    private final Function<Access, @Nullable Instant> cutoff;
    private final BiConsumer<Edit, List<DueQueue.Due>> handler;

    /** Starting each step at the queue's head would wade through all that the steps before it deleted. */
    private volatile @Nullable Key resumeAfter;

    /** @param cutoff the time up to which entries are due, or null if none are */
    public Sweep(
            DueQueue queue,
            int entriesPerStep,
            Function<Access, @Nullable Instant> cutoff,
            BiConsumer<Edit, List<DueQueue.Due>> handler) {
        this.queue = queue;
        this.entriesPerStep = entriesPerStep;
        this.cutoff = cutoff;
        this.handler = handler;
    }

    @Override
    public boolean test(Access access) {
        Instant dueBy = cutoff.apply(access);
        if (dueBy == null) {
            return false;
        }
        Key last = resumeAfter;
        Range range =
                last == null ? queue.rangeUpTo(dueBy) : queue.rangeUpTo(dueBy).after(last);
        // Read outside the transaction, which then isn't undone by each entry that others add to the range.
        List<Entry> found = access.read(view -> view.storage().scan(range, entriesPerStep));
        if (found.isEmpty()) {
            resumeAfter = null;
            return last != null;
        }
        access.write(edit -> handle(edit, found));
        resumeAfter = found.getLast().key();
        return true;
    }

    private void handle(Edit edit, List<Entry> found) {
        List<DueQueue.Due> stillQueued = new ArrayList<>();
        for (Entry entry : edit.storage().getAll(found.stream().map(Entry::key).toList())) {
            if (entry != null) {
                edit.storage().delete(entry.key());
                stillQueued.add(queue.read(entry));
            }
        }
        handler.accept(edit, stillQueued);
    }
}
