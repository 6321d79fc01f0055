package dev.padron.storage;

import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/**
 * The first records of a range.
 *
 * @param last whether no more follow
 */
public record Page(List<Entry> entries, boolean last) {
    private static final int SMALL_RECORDS = 256;
    private static final int MOST_RECORDS = 1_024;

    private record Turned(Page page, int limit) {}

    /** For a scan that can't stop by size, and whose pages therefore don't grow. */
    static Page byCount(BiFunction<Range, Integer, List<Entry>> scan, Range range) {
        int safeLimit = safeLimit(range);
        List<Entry> entries = scan.apply(range, safeLimit);
        return new Page(entries, entries.size() < safeLimit);
    }

    /** The whole range. Each page may be longer than the last, so a short read wastes little. */
    static Stream<Entry> through(Range range, BiFunction<Range, Integer, Page> fetch) {
        int firstLimit = safeLimit(range);
        return Stream.iterate(
                        new Turned(fetch.apply(range, firstLimit), firstLimit),
                        turned -> !turned.page.entries.isEmpty(),
                        turned -> next(turned, range, fetch))
                .flatMap(turned -> turned.page.entries.stream());
    }

    private static int safeLimit(Range range) {
        return range.from().table() == Table.DOCUMENTS ? Reader.LARGE_RECORDS_PER_FETCH : SMALL_RECORDS;
    }

    private static Turned next(Turned before, Range range, BiFunction<Range, Integer, Page> fetch) {
        if (before.page.last) {
            return new Turned(new Page(List.of(), true), before.limit);
        }
        int limit = Math.min(before.limit * 4, MOST_RECORDS);
        return new Turned(fetch.apply(range.after(before.page.entries.getLast().key()), limit), limit);
    }
}
