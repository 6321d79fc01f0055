package dev.padron.documents.query;

import dev.padron.documents.View;
import dev.padron.documents.filter.FieldPath;
import dev.padron.documents.filter.Filter;
import dev.padron.problem.Problem;
import java.util.List;
import java.util.stream.Stream;

/** Counts the selected documents by group, and sums up their fields. The answer is whole, or it is refused. */
public record Aggregate(
        Selection selection, List<FieldPath> groupBy, List<FieldPath> sum, List<FieldPath> min, List<FieldPath> max) {
    private static final int MAX_FIELDS = 16;

    /** @param groups in the order of their values; with no {@code groupBy}, exactly one */
    public record Answer(List<Tally> groups, Explanation explanation) {}

    public Aggregate {
        if (groupBy.size() + sum.size() + min.size() + max.size() > MAX_FIELDS) {
            throw Problem.tooLarge("groupBy, sum, min and max may name up to " + MAX_FIELDS + " fields in all");
        }
    }

    public static long count(View view, Selection selection) {
        Aggregate aggregate = new Aggregate(selection, List.of(), List.of(), List.of(), List.of());
        return aggregate.run(view).groups().getFirst().count();
    }

    /** Run it in a snapshot. */
    public Answer run(View view) {
        return run(view, Budget.MAX_DOCUMENTS);
    }

    Answer run(View view, int maxDocuments) {
        try (Budget budget = new Budget(maxDocuments, view.storage()::restedNanos)) {
            return run(view, new Planner(view, selection, Order.BY_PATH, budget, maxDocuments).best(), budget);
        }
    }

    private Answer run(View view, Plan plan, Budget budget) {
        Tallies tallies = new Tallies(this);
        if (needsNoDocuments()) {
            plan.candidates(view.storage(), Position.START).forEach(_ -> {
                requireBudget(budget, plan);
                budget.spendEntry();
            });
            tallies.addUnread(budget.entriesRead());
        } else {
            Sieve sieve = new Sieve(view, selection, fields(), plan, Position.START, budget);
            while (sieve.hasMore()) {
                requireBudget(budget, plan);
                sieve.sift(Sieve.MAX_BATCH, hit -> tallies.add(hit.subject()));
            }
        }
        return new Answer(tallies.inOrder(), new Explanation(plan.index(), budget.documentsRead()));
    }

    private void requireBudget(Budget budget, Plan plan) {
        if (budget.isSpent()) {
            throw Advice.overBudget(selection, Order.BY_PATH, plan);
        }
    }

    private boolean needsNoDocuments() {
        return fields().isEmpty()
                && selection.corpus().isAlwaysVisible()
                && selection.equals(Selection.of(selection.corpus(), Filter.everything()));
    }

    private List<FieldPath> fields() {
        return Stream.of(groupBy, sum, min, max).flatMap(List::stream).toList();
    }
}
