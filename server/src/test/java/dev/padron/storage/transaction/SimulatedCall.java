package dev.padron.storage.transaction;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.padron.storage.Entry;
import dev.padron.storage.Key;
import dev.padron.storage.KeyRange;
import dev.padron.storage.StoreReader;
import dev.padron.storage.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;

/** One random call in a simulation: what it read and wrote, when it ran, and what its caller was told. */
final class SimulatedCall {
    enum Type {
        WRITE,
        /** Changes one activity record, as a login does. */
        COMPARE_AND_SET,
        /** A write transaction that reads and then throws. */
        DENIAL,
        /** A write transaction that reads and then returns. */
        NO_CHANGE,
        READ,
        SNAPSHOT
    }

    enum Outcome {
        UNKNOWN,
        SUCCEEDED,
        NOT_WRITTEN
    }

    private static final Key DOCUMENT_SPACE = Key.space(Table.DOCUMENTS, 't');
    private static final List<Key> DOCUMENTS =
            Stream.of("a", "b", "c", "d").map(DOCUMENT_SPACE::text).toList();
    private static final Key LOGIN_SPACE = Key.space(Table.ACTIVITY, 't');
    private static final List<Key> LOGINS =
            Stream.of("x", "y").map(LOGIN_SPACE::text).toList();

    /** Values are padded to a multiple of this, since only a value that hasn't grown is journaled. */
    private static final int PADDING = 32;

    /** A read of one key, or of the first records of a range. */
    private record Read(Key key, KeyRange range, int limit) {
        String from(StoreReader reader) {
            return key != null
                    ? text(reader.get(key))
                    : reader.scan(range, limit).stream()
                            .map(entry -> entry.key() + text(entry))
                            .toList()
                            .toString();
        }

        String from(NavigableMap<Key, String> model) {
            if (key != null) {
                return model.getOrDefault(key, "");
            }
            return (range.backwards() ? model.descendingMap() : model)
                    .entrySet().stream()
                            .filter(entry -> range.contains(entry.getKey()))
                            .limit(limit)
                            .map(entry -> entry.getKey() + entry.getValue())
                            .toList()
                            .toString();
        }
    }

    final String id;
    final Type type;
    private final List<Read> reads = new ArrayList<>();
    private final Map<Key, Boolean> putsOrDeletes = new TreeMap<>();
    private final Key login;

    private List<String> seen = List.of();
    private final Map<Key, String> writes = new TreeMap<>();
    Outcome outcome = Outcome.UNKNOWN;
    int startedAt;
    int acceptedAt;
    int answeredAt;

    SimulatedCall(int number, Random random) {
        id = "<" + number + ">";
        type = random.nextBoolean() ? Type.values()[random.nextInt(2)] : Type.values()[2 + random.nextInt(4)];
        login = type == Type.COMPARE_AND_SET || random.nextInt(3) == 0 ? LOGINS.get(random.nextInt(2)) : null;
        for (int count = random.nextInt(3); count >= 0; count--) {
            KeyRange all = KeyRange.startingWith(random.nextInt(3) == 0 ? LOGIN_SPACE : DOCUMENT_SPACE);
            reads.add(
                    type != Type.COMPARE_AND_SET && random.nextInt(4) == 0
                            ? new Read(null, random.nextBoolean() ? all : all.reversed(), 1 + random.nextInt(4))
                            : new Read(DOCUMENTS.get(random.nextInt(4)), null, 0));
        }
        if (login != null) {
            reads.add(random.nextInt(reads.size() + 1), new Read(login, null, 0));
        }
        for (int count = random.nextInt(2); type == Type.WRITE && count >= 0; count--) {
            putsOrDeletes.put(DOCUMENTS.get(random.nextInt(4)), random.nextInt(3) > 0);
        }
    }

    boolean isWrite() {
        return type == Type.WRITE || type == Type.COMPARE_AND_SET;
    }

    /** @param pause lets other tasks run, which a read from the cache wouldn't */
    void read(StoreReader reader, Runnable pause) {
        List<String> results = new ArrayList<>();
        for (Read read : reads) {
            pause.run();
            results.add(read.from(reader));
        }
        seen = results;
    }

    /** Every write leaves its id in the store for good: in the log, or appended to an activity record. */
    void write(Transaction transaction) {
        putsOrDeletes.forEach((key, isPut) -> writes.put(key, isPut ? id : null));
        if (login != null) {
            writes.put(login, text(transaction.get(login)) + id);
        }
        writes.forEach((key, value) -> {
            if (value == null) {
                transaction.delete(key);
            } else {
                transaction.put(
                        key, Arrays.copyOf(value.getBytes(UTF_8), Math.ceilDiv(value.length(), PADDING) * PADDING));
            }
        });
        if (type == Type.WRITE) {
            transaction.log(id.getBytes(UTF_8));
        }
    }

    boolean saw(NavigableMap<Key, String> model) {
        return seen.equals(reads.stream().map(read -> read.from(model)).toList());
    }

    NavigableMap<Key, String> appliedTo(NavigableMap<Key, String> model) {
        NavigableMap<Key, String> next = new TreeMap<>(model);
        writes.forEach((key, value) -> next.compute(key, (_, _) -> value));
        return next;
    }

    static String text(Entry entry) {
        return entry == null ? "" : new String(entry.value(), UTF_8).trim();
    }

    @Override
    public String toString() {
        return type + id + " that saw " + seen;
    }
}
