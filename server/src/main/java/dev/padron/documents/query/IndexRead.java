package dev.padron.documents.query;

import dev.padron.documents.DocumentPath;
import dev.padron.documents.index.IndexValues;
import dev.padron.storage.Key;
import dev.padron.storage.Range;
import dev.padron.storage.Reader;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * Proposes the documents in one range of an index.
 *
 * @param prefix what all the keys start with: the index, and the values that the filter fixes
 * @param columns how many values follow the prefix
 */
record IndexRead(List<String> index, Key prefix, int columns, Range range, Agreement agreement) implements Plan {
    /**
     * How far the order of the keys after the prefix is the order of the answer.
     *
     * @param values the number of leading values that agree
     * @param whole whether all agree, and the path too
     */
    record Agreement(int values, boolean whole, boolean descending) {
        static final Agreement NONE = new Agreement(0, false, false);
        static final Agreement BY_PATH = new Agreement(0, true, false);
    }

    /** Reads keys in which only the path follows the prefix. */
    static IndexRead ofPaths(List<String> index, Key prefix, Selection selection, Order order) {
        DocumentPath ancestor = selection.ancestor();
        Range range = Range.startingWith(ancestor == null ? prefix : ancestor.appendTo(prefix));
        return new IndexRead(index, prefix, 0, range, order.isByPath() ? Agreement.BY_PATH : Agreement.NONE);
    }

    boolean isOrdered() {
        return agreement.whole || agreement.values > 0;
    }

    @Override
    public Stream<Candidate> candidates(Reader reader, Position from) {
        Key resume = prefix.raw(agreeing(Position.directed(from.bytes(), agreement.descending)));
        Range ahead = agreement.descending
                ? Range.between(range.from(), resume.pastPrefix())
                : Range.between(resume, range.to());
        Range rest = Bounds.intersection(range, ahead);
        if (rest.from().compareTo(rest.to()) >= 0) {
            return Stream.empty();
        }
        return reader.stream(agreement.descending ? rest.reversed() : rest).map(entry -> candidate(entry.key()));
    }

    private Candidate candidate(Key key) {
        byte[] bytes = key.successor().bytes();
        int pathStart = prefix.bytes().length;
        for (int column = 0; column < columns; column++) {
            pathStart = IndexValues.end(bytes, pathStart);
        }
        byte[] floor = agreeing(Arrays.copyOfRange(bytes, prefix.bytes().length, bytes.length));
        return new Candidate(
                DocumentPath.readFrom(key.after(Key.of(Arrays.copyOf(bytes, pathStart)))),
                Position.START.then(floor, agreement.descending));
    }

    /** The start of a key or a position that the two have in common. It ends with the first value that was cut. */
    private byte[] agreeing(byte[] bytes) {
        int end = 0;
        for (int value = 0; value < agreement.values && end < bytes.length; value++) {
            end = IndexValues.end(bytes, end);
            if (bytes[end - 1] != 0) {
                return Arrays.copyOf(bytes, end);
            }
        }
        return Arrays.copyOf(bytes, agreement.whole ? Math.min(bytes.length, Key.MAX_BYTES) : end);
    }
}
