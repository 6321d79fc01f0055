package dev.padron.bench.report;

import dev.padron.bench.population.Access;
import java.util.Comparator;

/** What a measurement is of. */
public record Row(String workload, String system, int users, Access access) {
    /** Puts the systems that did the same work next to each other. */
    static final Comparator<Row> ORDER = Comparator.comparing(Row::workload)
            .thenComparing(Row::access)
            .thenComparingInt(Row::users)
            .thenComparing(Row::system);
}
