package dev.padron.documents.query;

import dev.padron.documents.View;
import dev.padron.documents.query.PageBuffer.Cut;
import dev.padron.documents.query.PageBuffer.Match;
import dev.padron.problem.Problem;
import java.util.Optional;

/** Finds one page of a query's answer. */
final class QueryRun {
    private final View view;
    private final Query query;
    private final Order order;
    private final Cursors cursors;
    private final Budget budget;

    QueryRun(View view, Query query, Budget budget) {
        this.view = view;
        this.query = query;
        this.order = Order.of(query);
        this.cursors = new Cursors(query);
        this.budget = budget;
    }

    Page page(int maxPaths) {
        Position from =
                query.cursor() == null || query.cursor().isEmpty() ? Position.START : cursors.read(query.cursor());
        Planner planner = new Planner(view, query.selection(), order, budget, maxPaths);
        Plan best = planner.best();
        return page(best, from)
                .or(() -> planner.inOrder().filter(plan -> !plan.equals(best)).flatMap(plan -> page(plan, from)))
                .orElseThrow(() -> Advice.overBudget(query.selection(), order, best));
    }

    private Optional<Page> page(Plan plan, Position from) {
        budget.renew();
        boolean regrouped = !query.sort().isEmpty() && !query.sort().equals(order.sorts());
        Optional<Cut> found = regrouped
                ? collect(plan, Position.START, Integer.MAX_VALUE).map(all -> resort(all, from))
                : collect(plan, from, query.limit());
        return found.map(cut -> new Page(
                cut.matches().stream().map(Match::document).toList(),
                cut.next() == null ? null : cursors.write(cut.next()),
                new Explanation(plan.index(), budget.documentsRead())));
    }

    /** Nothing, if the budget runs out before any part of the answer is certain. */
    private Optional<Cut> collect(Plan plan, Position from, int limit) {
        Sieve sieve = new Sieve(view, query.selection(), order.fields(), plan, from, budget);
        PageBuffer buffer = new PageBuffer(from, limit);
        boolean mayStopShort = limit <= Query.MAX_LIMIT;
        // One more than the page shows whether another follows.
        int batchSize = Math.min(limit, Sieve.MAX_BATCH - 1) + 1;
        while (!buffer.isSettled(sieve.floor()) && sieve.hasMore()) {
            if (mayStopShort && budget.isSpentForOnePage() && from.isBefore(sieve.floor())) {
                return Optional.of(buffer.upTo(sieve.floor()));
            }
            if (budget.isSpent()) {
                return Optional.empty();
            }
            sieve.sift(batchSize, hit -> buffer.offer(order.place(hit)));
            batchSize = Math.min(2 * batchSize, Sieve.MAX_BATCH);
        }
        return Optional.of(buffer.whole());
    }

    /** Puts the first of every group, which were collected group by group, in the order that was asked for. */
    private Cut resort(Cut firstOfEachGroup, Position from) {
        if (firstOfEachGroup.next() != null) {
            throw Problem.invalid("distinctOn leaves too much to sort; start the sort with the distinctOn fields");
        }
        PageBuffer buffer = new PageBuffer(from, query.limit());
        for (Match match : firstOfEachGroup.matches()) {
            Position position = match.position().after(match.group());
            buffer.offer(new Match(position, position, match.document()));
        }
        return buffer.whole();
    }
}
