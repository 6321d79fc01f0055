package dev.padron.rest.documents;

import dev.padron.documents.Change;
import dev.padron.documents.feed.Feed;
import dev.padron.json.Json;
import dev.padron.json.Span;
import dev.padron.keys.Scope;
import dev.padron.problem.Problem;
import dev.padron.rest.Call;
import dev.padron.rest.Response;
import dev.padron.rest.Routes;
import dev.padron.storage.Stamps;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import tools.jackson.databind.node.ObjectNode;

/** The change feed. */
public final class FeedRoute {
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(60);

    private final Feed feed;

    public FeedRoute(Feed feed) {
        this.feed = feed;
    }

    public void addTo(Routes routes) {
        routes.get("/v1/changes", Scope.CHANGES, this::handle);
    }

    private Response handle(Call call) {
        List<String> kinds = call.queryList("kind");
        Predicate<Change> wanted = change -> kinds.isEmpty() || kinds.contains(change.kind());
        Feed.Page page = feed.await(call.access(), start(call), wanted, call.limit(), waitOf(call));
        return Response.page(
                page.items().stream().map(FeedRoute::show).toList(), page.next().toString());
    }

    private static Feed.Cursor start(Call call) {
        return switch (Objects.requireNonNullElse(call.query("cursor"), "")) {
            case "" -> call.access().snapshot(Feed::oldest);
            case "now" -> call.access().snapshot(Feed::newest);
            case String cursor -> Feed.Cursor.parse(cursor);
        };
    }

    private static Duration waitOf(Call call) {
        Span span = "PT0S".equals(call.query("wait")) ? null : call.querySpan("wait");
        Duration wait = span == null ? Duration.ZERO : Duration.between(Instant.EPOCH, span.after(Instant.EPOCH));
        if (wait.compareTo(LONGEST_WAIT) > 0) {
            throw Problem.invalid("wait may be up to PT" + LONGEST_WAIT.toSeconds() + "S");
        }
        return wait;
    }

    private static ObjectNode show(Feed.Item item) {
        return Json.object()
                .put("type", item.change().type())
                .put("path", item.change().path())
                .put("version", Stamps.print(item.stamp()))
                .put("time", item.time().toString());
    }
}
