package dev.padron.documents;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.padron.json.Span;
import dev.padron.problem.Code;
import dev.padron.problem.Problem;
import dev.padron.storage.Entry;
import dev.padron.storage.Key;
import dev.padron.storage.KeyReader;
import dev.padron.storage.Range;
import dev.padron.storage.Stamps;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The earlier versions of documents whose kind asks for them. */
public final class History {
    private static final String QUEUE_PREFIX = "history/";

    private History() {}

    /**
     * @param keepFor an ISO 8601 duration
     * @param since nothing is known of the time before this
     */
    public record Policy(String keepFor, Instant since) {
        /** The policy that follows a declaration. A longer period doesn't bring back what a shorter one dropped. */
        public static @Nullable Policy declared(@Nullable Policy before, @Nullable Span keepFor, Instant now) {
            return keepFor == null ? null : new Policy(keepFor.spelling(), before == null ? now : before.horizon(now));
        }

        /** The earliest time that can still be read. */
        Instant horizon(Instant now) {
            Instant oldestKept = Span.parse("history", keepFor).before(now);
            return oldestKept.isAfter(since) ? oldestKept : since;
        }
    }

    /** A version that was replaced or deleted at the given time. */
    public record Past(Document document, Instant until) {}

    /** The version that held at the time, or null if there was no document then. */
    public static @Nullable Document asOf(View view, DocumentPath path, Instant time) {
        Instant horizon = horizon(view, path);
        if (time.isBefore(horizon)) {
            throw new Problem(Code.GONE, "the history of " + path.kind() + " reaches back only to " + horizon);
        }
        if (!isReadable(view, path)) {
            return null;
        }
        Document held = view.storage().scan(endingAfter(path, time), 1).stream()
                .findFirst()
                .map(entry -> read(path, entry).document())
                .orElseGet(() -> view.stored(path));
        return held == null || held.updated().isAfter(time) || held.isExpiredAt(time) ? null : held;
    }

    /** The earlier versions, newest first, from just before the given one. */
    public static Stream<Past> of(View view, DocumentPath path, @Nullable String cursor) {
        Range range = endingAfter(path, horizon(view, path)).reversed();
        if (!isReadable(view, path)) {
            return Stream.empty();
        }
        if (cursor != null) {
            String[] place = cursor.split("-", 2);
            range = range.after(prefix(path)
                    .number(Stamps.parse("cursor", place[0]))
                    .number(Stamps.parse("cursor", place[place.length - 1])));
        }
        return view.storage().stream(range).map(entry -> read(path, entry));
    }

    public static String cursorAfter(Past past) {
        return Stamps.print(past.until().toEpochMilli()) + "-"
                + Stamps.print(past.document().version());
    }

    /** All that is kept of a group's past, whatever its kinds now declare. */
    public static Stream<Past> inGroup(View view, DocumentPath group) {
        Key prefix = group.appendTo(Layout.HISTORY);
        return view.storage().stream(Range.startingWith(prefix))
                .map(entry -> read(DocumentPath.parse(entry.key().after(prefix).text()), entry));
    }

    public static Chore chore() {
        Map<String, Sweep> sweeps = new ConcurrentHashMap<>();
        return new Chore("trim history", access -> {
            boolean more = false;
            for (String kind : access.read(History::kindsWithHistory)) {
                more |= sweeps.computeIfAbsent(kind, History::sweep).test(access);
            }
            return more;
        });
    }

    static void keep(Edit edit, Document replaced, Instant time) {
        // A version written earlier in the same commit never held.
        if (replaced.version() != Stamps.UNKNOWN) {
            Instant ended = replaced.isExpiredAt(time) ? requireNonNull(replaced.expiresAt()) : time;
            Instant until = ended.isBefore(replaced.updated()) ? replaced.updated() : ended;
            Key key = prefix(replaced.path()).number(until.toEpochMilli()).number(replaced.version());
            edit.storage().put(key, replaced.encode());
            edit.enqueue(new DueQueue.Due(queue(replaced.path().kind()), until, key));
        }
    }

    static void forget(Edit edit, Key version) {
        KeyReader key = version.after(Layout.HISTORY);
        key.text();
        String kind = DocumentPath.parse(key.text()).kind();
        edit.dequeue(new DueQueue.Due(queue(kind), Instant.ofEpochMilli(key.number()), version));
        edit.storage().delete(version);
    }

    private static Sweep sweep(String kind) {
        Function<Access, @Nullable Instant> cutoff = access -> access.read(view -> {
            Policy policy = view.kind(kind).history();
            return policy == null ? view.now() : policy.horizon(view.now());
        });
        return new Sweep(
                queue(kind),
                64,
                cutoff,
                (edit, entries) -> entries.forEach(due -> edit.storage().delete(due.subject())));
    }

    /** Hops from queue to queue, so that kinds which have turned history off are found too. */
    private static List<String> kindsWithHistory(View view) {
        Key queues = Layout.QUEUES.raw(QUEUE_PREFIX.getBytes(UTF_8));
        List<String> kinds = new ArrayList<>();
        List<Entry> next = view.storage().scan(Range.startingWith(queues), 1);
        while (!next.isEmpty()) {
            kinds.add(next.getFirst().key().after(queues).text());
            next = view.storage()
                    .scan(Range.between(queue(kinds.getLast()).prefix().pastPrefix(), queues.pastPrefix()), 1);
        }
        return kinds;
    }

    private static Instant horizon(View view, DocumentPath path) {
        Policy policy = view.kind(path.kind()).history();
        if (policy == null) {
            throw Problem.invalid(
                    "the kind " + path.kind() + " keeps no history; declare one at /v1/kinds/" + path.kind());
        }
        return policy.horizon(view.now());
    }

    /** An erased owner's past is hidden at once, though some of it may not be swept yet. */
    private static boolean isReadable(View view, DocumentPath path) {
        return !view.kinds().ownsGroup(path.group()) || view.get(path.group()) != null;
    }

    private static Range endingAfter(DocumentPath path, Instant time) {
        return Range.between(
                prefix(path).number(time.toEpochMilli() + 1), prefix(path).pastPrefix());
    }

    private static Past read(DocumentPath path, Entry entry) {
        KeyReader key = entry.key().after(prefix(path));
        Instant until = Instant.ofEpochMilli(key.number());
        return new Past(Document.decode(path, key.number(), entry.value()), until);
    }

    private static Key prefix(DocumentPath path) {
        return path.group().appendTo(Layout.HISTORY).text(path.toString());
    }

    private static DueQueue queue(String kind) {
        return new DueQueue(QUEUE_PREFIX + kind);
    }
}
