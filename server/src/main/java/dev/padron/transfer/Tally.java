package dev.padron.transfer;

import static java.util.stream.Collectors.joining;

import dev.padron.json.Json;
import dev.padron.migration.Outcome.Result;
import dev.padron.transfer.files.Join;
import dev.padron.transfer.files.Row;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import tools.jackson.databind.JsonNode;

/** Counts what came of an import's records, and hands the bad ones to the rejects file. */
public final class Tally {
    private final Map<String, Map<Result, Long>> counts = new LinkedHashMap<>();
    private final AtomicLong records = new AtomicLong();
    private final Rejects rejects;
    private final Join claims;

    /** @param claims where a dry run's claims meet, as those of a real run would in the store */
    public Tally(Rejects rejects, Join claims) {
        this.rejects = rejects;
        this.claims = claims;
    }

    /** @param results the server's, one for each good row */
    void add(String kind, List<Row> rows, JsonNode results) {
        Iterator<JsonNode> outcomes = results.iterator();
        for (Row row : rows) {
            switch (row) {
                case Row.Bad bad -> reject(kind, row, bad.cause());
                case Row.Good _ -> add(kind, row, outcomes.next());
            }
        }
        records.addAndGet(rows.size());
    }

    private void add(String kind, Row row, JsonNode outcome) {
        Result result = Result.valueOf(outcome.get("result").stringValue().toUpperCase(Locale.ROOT));
        if (result == Result.REJECTED) {
            reject(kind, row, outcome.get("cause").stringValue());
            return;
        }
        count(kind, result, 1);
        for (JsonNode claim : outcome.path("claims")) {
            claims.add(
                    claim.stringValue(), new Row.Good(row.place(), Json.object().put("kind", kind)));
        }
    }

    /** Rejects the records of a dry run that would have collided with one in an earlier batch. */
    public void settleClaims() {
        Set<Row.Place> rejected = new HashSet<>();
        claims.groups(holders -> {
            for (Row.Good later : holders.subList(1, holders.size())) {
                if (rejected.add(later.place())) {
                    String kind = later.fields().get("kind").stringValue();
                    String cause = "its id or a login is already taken by "
                            + holders.getFirst().place();
                    count(kind, Result.CREATED, -1);
                    reject(kind, new Row.Bad(later.place(), cause), cause);
                }
            }
        });
    }

    /** How many have their outcome. Any thread may ask. */
    public long records() {
        return records.get();
    }

    /** A line for each kind. */
    public List<String> summary() {
        return counts.entrySet().stream()
                .map(kind -> kind.getKey() + ": "
                        + kind.getValue().entrySet().stream()
                                .map(count -> count.getValue() + " " + describe(count.getKey()))
                                .collect(joining(", ")))
                .toList();
    }

    private void reject(String kind, Row row, String cause) {
        count(kind, Result.REJECTED, 1);
        rejects.add(row, cause);
    }

    private void count(String kind, Result result, long more) {
        counts.computeIfAbsent(kind, _ -> new EnumMap<>(Result.class)).merge(result, more, Long::sum);
    }

    private static String describe(Result result) {
        return switch (result) {
            case CREATED -> "imported";
            case UPDATED -> "updated";
            case UNCHANGED -> "already imported";
            case OUTDATED -> "changed in the file (--update applies them)";
            case KEPT -> "made or changed here, and kept";
            case DELETED -> "deleted here, and left out";
            case REJECTED -> "rejected";
        };
    }
}
