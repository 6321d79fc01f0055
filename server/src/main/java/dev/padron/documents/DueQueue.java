package dev.padron.documents;

import dev.padron.storage.Entry;
import dev.padron.storage.Key;
import dev.padron.storage.KeyReader;
import dev.padron.storage.Range;
import java.time.Instant;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Subjects in the order of a time, so that finding those that are due costs nothing for those that aren't. */
public record DueQueue(String name) {
    public record Due(DueQueue queue, Instant time, Key subject) {
        /** For an entry that was made from a path. */
        public DocumentPath path() {
            return DocumentPath.readFrom(subject.after(Layout.DOCUMENTS));
        }

        Key key() {
            return queue.prefix().number(time.toEpochMilli()).raw(subject.bytes());
        }
    }

    public Due entry(Instant time, DocumentPath subject) {
        return new Due(this, time, Layout.document(subject));
    }

    /** The entries up to and with the cutoff, oldest first, from just after the given one. */
    public Stream<Due> upTo(View view, Instant cutoff, @Nullable Due after) {
        Range range = after == null ? rangeUpTo(cutoff) : rangeUpTo(cutoff).after(after.key());
        return view.storage().stream(range).map(this::read);
    }

    Range rangeUpTo(Instant cutoff) {
        return Range.between(prefix(), prefix().number(cutoff.toEpochMilli() + 1));
    }

    Due read(Entry entry) {
        KeyReader key = entry.key().after(prefix());
        return new Due(this, Instant.ofEpochMilli(key.number()), key.key());
    }

    Key prefix() {
        return Layout.QUEUES.text(name);
    }
}
