package dev.padron.documents.query;

import dev.padron.documents.filter.FieldPath;
import dev.padron.json.Json;
import dev.padron.problem.Problem;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Sorts documents into an aggregate's groups. One with several values in a field counts once under each. */
final class Tallies {
    private static final int MAX_GROUPS = 10_000;
    private static final long MAX_BYTES = 8L << 20;

    private final Aggregate aggregate;
    private final Map<Position, Tally> groups = new TreeMap<>();
    private long bytes;

    Tallies(Aggregate aggregate) {
        this.aggregate = aggregate;
        if (aggregate.groupBy().isEmpty()) {
            groups.put(Position.START, Tally.of(aggregate, Json.object(), 0));
        }
    }

    void addUnread(long count) {
        groups.merge(Position.START, Tally.of(aggregate, Json.object(), count), Tally::plus);
    }

    void add(JsonNode subject) {
        Tally one = Tally.of(aggregate, subject, 1);
        for (List<Sample> group : groupsOf(subject)) {
            Position position = Position.START;
            for (Sample sample : group) {
                position = position.then(sample.value().bytes(), false);
            }
            Tally before = groups.get(position);
            Tally after = before == null ? one.in(group) : before.plus(one.in(group));
            groups.put(position, after);
            bytes += after.bytes() - (before == null ? 0 : before.bytes());
            requireRoom(groups.size());
        }
    }

    List<Tally> inOrder() {
        return List.copyOf(groups.values());
    }

    private List<List<Sample>> groupsOf(JsonNode subject) {
        List<List<Sample>> combinations = List.of(List.of());
        for (FieldPath field : aggregate.groupBy()) {
            List<Sample> samples = Sample.all(field, subject);
            requireRoom((long) combinations.size() * samples.size());
            combinations = combinations.stream()
                    .flatMap(start -> samples.stream()
                            .map(sample -> Stream.concat(start.stream(), Stream.of(sample))
                                    .toList()))
                    .toList();
        }
        return combinations;
    }

    private void requireRoom(long groupCount) {
        if (groupCount > MAX_GROUPS || bytes > MAX_BYTES) {
            throw Problem.tooLarge("groupBy makes more than " + MAX_GROUPS + " groups, or " + (MAX_BYTES >> 20)
                    + " MiB of them; narrow the filter");
        }
    }
}
