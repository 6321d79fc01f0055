package dev.padron.storage.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.padron.storage.Entry;
import dev.padron.storage.Key;
import dev.padron.storage.Table;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RecordCacheTest {
    private static final Key SPACE = Key.space(Table.ACTIVITY, 't');

    private final Map<Key, Entry> disk = new HashMap<>();
    private final AtomicInteger loads = new AtomicInteger();

    @ParameterizedTest
    @ValueSource(longs = {0, 100_000, 100_000_000})
    void agreesWithTheDiskAtAnyBudget(long budget) {
        RecordCache cache = new RecordCache(budget);
        Random random = new Random(7);

        for (int step = 1; step <= 100_000; step++) {
            Key key = SPACE.number(random.nextInt(10_000));
            if (random.nextInt(3) == 0) {
                byte[] value = new byte[random.nextInt(50) == 0 ? 3_000 : random.nextInt(200)];
                random.nextBytes(value);
                write(cache, key, step, random.nextInt(10) == 0 ? null : value);
            }
            Entry cached = cache.get(key, this::load);
            assertThat(Entry.versionOf(cached)).isEqualTo(Entry.versionOf(disk.get(key)));
            assertThat(cached == null
                            || Arrays.equals(cached.value(), disk.get(key).value()))
                    .isTrue();
        }
    }

    @Test
    void keepsWhatIsReadOftenWhileAScanPassesThroughItsBudget() {
        RecordCache cache = new RecordCache(1_000_000);
        List<Key> popular = LongStream.range(0, 1_000).mapToObj(SPACE::number).toList();

        for (int passing = 1; passing <= 200_000; passing++) {
            cache.get(SPACE.number(-passing), _ -> null);
            cache.get(popular.get(passing % popular.size()), this::load);
        }
        assertThat(loads.getAndSet(0)).isLessThan(5_000);

        LongStream.rangeClosed(1, 200_000).forEach(passed -> cache.get(SPACE.number(-passed), this::load));
        assertThat(loads.get()).isGreaterThan(180_000);
    }

    @Test
    void evictsDownToALowerLimit() {
        RecordCache cache = new RecordCache(1_000_000);
        LongStream.range(0, 5_000)
                .mapToObj(SPACE::number)
                .forEach(key -> cache.get(key, _ -> new Entry(key, 1, new byte[50])));

        assertThat(cache.limitTo(900_000)).isGreaterThan(400_000);
        assertThat(cache.limitTo(100_000)).isBetween(1L, 100_000L);
    }

    @Test
    void doesntKeepAReadThatAWriteOvertook() {
        RecordCache cache = new RecordCache(1_000_000);
        Key key = SPACE.number(1);

        cache.get(key, _ -> {
            write(cache, key, 1, new byte[1]);
            return null;
        });

        assertThat(cache.get(key, this::load).version()).isEqualTo(1);
    }

    @Test
    void keepsARecordOnlyOnceItIsReadAndADocumentNeverAtTheCostOfALogin() {
        RecordCache cache = new RecordCache(1_000_000);
        List<Key> logins = LongStream.range(0, 1_000).mapToObj(SPACE::number).toList();
        List<Key> documents = LongStream.range(0, 10_000)
                .mapToObj(Key.space(Table.DOCUMENTS, 't')::number)
                .toList();
        Key first = documents.getFirst();
        logins.forEach(login -> write(cache, login, 1, new byte[100]));
        logins.forEach(login -> cache.get(login, this::load));
        assertThat(loads.getAndSet(0)).isEqualTo(logins.size());
        documents.forEach(document -> write(cache, document, 1, new byte[1_000]));

        documents.forEach(document -> cache.get(document, this::load));
        assertThat(loads.getAndSet(0)).isEqualTo(documents.size());

        write(cache, first, 2, new byte[10]);
        assertThat(cache.get(first, this::load).version()).isEqualTo(2);
        logins.forEach(login -> cache.get(login, this::load));
        assertThat(loads.get()).isZero();
    }

    @Test
    void holdsMoreDocumentsOnceItHasLearntToCompressThem() {
        RecordCache cache = new RecordCache(8_000_000, Runnable::run);
        List<Key> documents = LongStream.range(0, 12_000)
                .mapToObj(Key.space(Table.DOCUMENTS, 't')::number)
                .toList();
        Random random = new Random(7);
        for (Key key : documents) {
            String text = "{'name': '%d', 'terms': '%s'}".formatted(random.nextLong(), "all the same ".repeat(80));
            write(cache, key, 1, text.getBytes(UTF_8));
            cache.get(key, this::load);
        }
        byte[] looksCompressed = {0x28, (byte) 0xB5, 0x2F, (byte) 0xFD, 1, 2, 3};
        write(cache, documents.getLast(), 2, looksCompressed);
        write(cache, documents.get(11_000), 2, new byte[1_500]);
        loads.set(0);

        for (Key key : documents) {
            assertThat(cache.get(key, this::load).value())
                    .isEqualTo(disk.get(key).value());
        }

        assertThat(loads.get()).isEqualTo(1);
        assertThat(cache.peek(documents.get(10_000)).value())
                .isEqualTo(disk.get(documents.get(10_000)).value());
        assertThat(cache.peek(documents.getLast())).isNull();
    }

    @Test
    void aReaderNeverGetsAnotherRecordWhileCellsAreReplaced() {
        RecordCache cache = new RecordCache(20_000);
        IntStream.range(0, 4).parallel().forEach(seed -> {
            Random random = new Random(seed);
            for (int step = 0; step < 300_000; step++) {
                int number = random.nextInt(400);
                Key key = SPACE.text("x".repeat(number));
                Entry found = cache.get(key, _ -> new Entry(key, number, new byte[number % 7]));
                if (found.version() != number || found.value().length != number % 7) {
                    throw new AssertionError("the record " + number + " came back as " + found);
                }
            }
        });

        assertThat(cache.bytes()).isBetween(1L, 20_000L);
    }

    private void write(RecordCache cache, Key key, long version, byte[] value) {
        disk.put(key, value == null ? null : new Entry(key, version, value));
        cache.update(key, version, value);
    }

    private Entry load(Key key) {
        loads.incrementAndGet();
        return disk.get(key);
    }
}
