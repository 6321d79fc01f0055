package dev.padron.documents.query;

import dev.padron.documents.DocumentPath;
import dev.padron.documents.View;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Every match of a selection, in order, for a protocol that pages by offset. The answer is whole, or it is refused. */
public record Ranking(Selection selection, List<Sort> sort) {
    private static final int FEW = 1_000;

    /** Reads a list of paths of any length, taking turns with the other long reads. */
    public static void walk(Stream<DocumentPath> paths, Consumer<DocumentPath> each) {
        try (Budget budget = new Budget(Budget.MAX_DOCUMENTS, () -> 0)) {
            paths.forEach(path -> {
                budget.spendEntry();
                each.accept(path);
            });
        }
    }

    public List<DocumentPath> all(View view) {
        try (Budget budget = new Budget(Budget.MAX_DOCUMENTS, view.storage()::restedNanos)) {
            return rank(view, new Planner(view, selection, Order.BY_PATH, budget, Budget.MAX_DOCUMENTS).best(), budget);
        }
    }

    /**
     * For a selection whose matches all lie in a known part of the kind. That part is read unless an index leaves few
     * candidates, so the size of the rest can neither slow the answer nor have it refused.
     */
    public List<DocumentPath> among(View view, Supplier<Stream<DocumentPath>> part) {
        try (Budget budget = new Budget(Budget.MAX_DOCUMENTS, view.storage()::restedNanos)) {
            Plan plan = new Planner(view, selection, Order.BY_PATH, budget, FEW).best();
            boolean narrow = !plan.index().isEmpty()
                    && plan.candidates(view.storage(), Position.START)
                            .skip(FEW)
                            .findAny()
                            .isEmpty();
            return rank(view, narrow ? plan : new Plan.Rostered(List.of(), _ -> part.get(), Order.BY_PATH), budget);
        }
    }

    private List<DocumentPath> rank(View view, Plan plan, Budget budget) {
        Order order = new Order(sort, 0, null);
        Sieve sieve = new Sieve(view, selection, order.fields(), plan, Position.START, budget);
        Map<Position, DocumentPath> matches = new TreeMap<>();
        while (sieve.hasMore()) {
            if (budget.isSpent()) {
                throw Advice.overBudget("filter on an indexed field");
            }
            sieve.sift(
                    Sieve.MAX_BATCH,
                    hit -> matches.put(
                            order.place(hit).position(), hit.document().path()));
        }
        return List.copyOf(matches.values());
    }
}
