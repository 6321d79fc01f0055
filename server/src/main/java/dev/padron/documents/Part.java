package dev.padron.documents;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.padron.json.Json;
import dev.padron.storage.Entry;
import dev.padron.storage.Key;
import dev.padron.storage.KeyReader;
import dev.padron.storage.Link;
import dev.padron.storage.Range;
import dev.padron.storage.Table;
import java.time.Instant;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A sort of internal record, such as a login record or an API key. No path reaches a part. One that is kept
 * {@link #in} a group is erased with that group.
 */
public final class Part<T> {
    private final String name;
    private final Table table;
    private final Link link;
    private final Function<T, byte[]> encode;
    private final Function<byte[], T> decode;
    private final Function<T, @Nullable Instant> deadline;
    private final Function<T, @Nullable Key> twin;

    private Part(
            String name,
            Table table,
            Function<T, byte[]> encode,
            Function<byte[], T> decode,
            Function<T, @Nullable Instant> deadline,
            Function<T, @Nullable Key> twin) {
        this.name = name;
        this.table = table;
        this.link = Link.to(Layout.parts(table), name);
        this.encode = encode;
        this.decode = decode;
        this.deadline = deadline;
        this.twin = twin;
    }

    /** How a part is used, which decides where it is kept. */
    public enum Use {
        /** Small, and rewritten all the time. */
        BUSY(Table.ACTIVITY),
        /** Small, and read all the time. */
        POPULAR(Table.LOOKUPS),
        ORDINARY(Table.DOCUMENTS);

        final Table table;

        Use(Table table) {
            this.table = table;
        }
    }

    public static <T> Part<T> of(String name, Use use, Function<T, byte[]> encode, Function<byte[], T> decode) {
        return new Part<>(name, use.table, encode, decode, _ -> null, _ -> null);
    }

    /** A record kept as JSON. Its component names are part of the stored format. */
    public static <T extends Record> Part<T> json(String name, Use use, Class<T> type) {
        return of(name, use, Json::encode, bytes -> Json.decode(bytes, type));
    }

    /** From its deadline on, a record can't be read, and its space is freed soon after. */
    public Part<T> expiring(Function<T, @Nullable Instant> deadlineOf) {
        return new Part<>(name, table, encode, decode, deadlineOf, twin);
    }

    /** Whenever a record is deleted, expires or is erased, its twin elsewhere goes too. */
    public Part<T> twinned(Function<T, @Nullable Slot<?>> twinOf) {
        return new Part<>(name, table, encode, decode, deadline, value -> {
            Slot<?> slot = twinOf.apply(value);
            return slot == null ? null : slot.key();
        });
    }

    /** Like {@link #twinned}, where the twin is an entry in a queue. */
    public Part<T> queued(Function<T, DueQueue.@Nullable Due> entryOf) {
        return new Part<>(name, table, encode, decode, deadline, value -> {
            DueQueue.Due due = entryOf.apply(value);
            return due == null ? null : due.key();
        });
    }

    /** The group's one record of this sort. */
    public Slot<T> in(DocumentPath group) {
        return new Slot<>(this, Layout.parts(table, group).text(name));
    }

    public Slot<T> in(DocumentPath group, String id) {
        return new Slot<>(this, in(group).key().text(id));
    }

    /** A record that belongs to no group. */
    public Slot<T> at(String id) {
        return new Slot<>(this, Layout.looseParts(table).text(name + "/" + id));
    }

    /** The group's records of this sort, in the order of their ids. */
    public Shelf<T> allIn(DocumentPath group) {
        Key prefix = in(group).key();
        return new Shelf<>(this, prefix, Range.startingWith(prefix));
    }

    /** The records of this sort that belong to no group, in the order of their ids. */
    public Shelf<T> all() {
        Key prefix = Layout.looseParts(table).raw((name + "/").getBytes(UTF_8));
        return new Shelf<>(this, prefix, Range.startingWith(prefix));
    }

    /** From a record that holds a group's path to that group's one record of this sort. */
    Link link() {
        return link;
    }

    /** Takes in the groups' records of other sorts too. */
    Range across(DocumentPath first, DocumentPath last) {
        return Range.between(
                Layout.parts(table, first), Layout.parts(table, last).pastPrefix());
    }

    /** Null if the record at this key is of another sort. */
    @Nullable
    DocumentPath groupOf(Key key) {
        KeyReader steps = key.after(Layout.parts(table));
        String group = steps.text();
        return steps.text().equals(name) ? DocumentPath.parse(group) : null;
    }

    Envelope wrap(T value) {
        return new Envelope(deadline.apply(value), twin.apply(value), encode.apply(value));
    }

    @Nullable
    T unwrap(@Nullable Entry entry, Instant now) {
        if (entry == null) {
            return null;
        }
        Envelope envelope = Envelope.decode(entry.value());
        return envelope.isExpiredAt(now) ? null : decode.apply(envelope.content());
    }
}
