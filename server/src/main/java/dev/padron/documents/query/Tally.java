package dev.padron.documents.query;

import dev.padron.documents.filter.FieldPath;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** What an aggregate knows of one group. Each list follows the fields that it was asked for. */
public record Tally(List<Sample> group, long count, List<BigDecimal> sum, List<Sample> min, List<Sample> max) {
    static Tally of(Aggregate aggregate, JsonNode subject, long count) {
        return new Tally(
                List.of(),
                count,
                aggregate.sum().stream().map(field -> sum(field, subject)).toList(),
                aggregate.min().stream()
                        .map(field -> Sample.all(field, subject).getFirst())
                        .toList(),
                aggregate.max().stream()
                        .map(field -> Sample.all(field, subject).getLast())
                        .toList());
    }

    Tally in(List<Sample> values) {
        return new Tally(values, count, sum, min, max);
    }

    Tally plus(Tally other) {
        return new Tally(
                pairwise(group, other.group, Sample::least),
                count + other.count,
                pairwise(sum, other.sum, BigDecimal::add),
                pairwise(min, other.min, Sample::least),
                pairwise(max, other.max, Sample::greatest));
    }

    long bytes() {
        return Stream.of(group, min, max)
                .flatMap(List::stream)
                .mapToLong(sample -> sample.value().bytes().length)
                .sum();
    }

    /** Exact. What isn't a number adds nothing. */
    private static BigDecimal sum(FieldPath field, JsonNode subject) {
        return field.scalars(subject).stream()
                .filter(JsonNode::isNumber)
                .map(JsonNode::decimalValue)
                .reduce(BigDecimal.ZERO, BigDecimal::add);
    }

    private static <T> List<T> pairwise(List<T> left, List<T> right, BinaryOperator<T> combine) {
        return IntStream.range(0, left.size())
                .mapToObj(index -> combine.apply(left.get(index), right.get(index)))
                .toList();
    }
}
