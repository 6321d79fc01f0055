package dev.padron.rest.transfer;

import dev.padron.documents.feed.Feed;
import dev.padron.documents.filter.Filter;
import dev.padron.json.Json;
import dev.padron.keys.Scope;
import dev.padron.migration.Export;
import dev.padron.rest.Call;
import dev.padron.rest.Response;
import dev.padron.rest.Routes;
import dev.padron.users.Users;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import tools.jackson.databind.JsonNode;

/** All of a kind at one moment, and then whatever changes. */
public final class ExportRoutes {
    private static final Duration WAIT = Duration.ofSeconds(20);

    /** Each change may bring a mebibyte. */
    private static final int CHANGES_PER_PAGE = 100;

    private final Feed feed;

    public ExportRoutes(Feed feed) {
        this.feed = feed;
    }

    public void addTo(Routes routes) {
        routes.get("/v1/export", Scope.EXPORT, ExportRoutes::everything);
        routes.get("/v1/export/changes", Scope.EXPORT, this::changes);
    }

    private static Response everything(Call call) {
        Export export = export(call);
        return LineStream.answer(lines -> call.access().snapshot(view -> {
                    export.read(view, page -> {
                        page.forEach(lines::add);
                        lines.keepAlive();
                    });
                    return true;
                }))
                .secret();
    }

    /** With no cursor, only the cursor to follow on from. Take it before the export, and nothing is missed. */
    private Response changes(Call call) {
        Export export = export(call);
        String cursor = call.query("cursor");
        if (cursor == null) {
            return Response.page(List.of(), call.access().snapshot(Feed::newest).toString());
        }
        Feed.Page page = feed.await(
                call.access(),
                Feed.Cursor.parse(cursor),
                change -> export.subjectOf(change) != null,
                CHANGES_PER_PAGE,
                WAIT);
        List<JsonNode> records = call.access()
                .snapshot(view -> page.items().stream()
                        .map(item -> Objects.requireNonNull(export.subjectOf(item.change())))
                        .distinct()
                        .map(path -> Json.parseOwn(export.present(view, path)))
                        .toList());
        return Response.page(records, page.next().toString()).secret();
    }

    private static Export export(Call call) {
        boolean credentials = call.queryFlag("credentials");
        if (credentials) {
            call.key().require(Scope.CREDENTIALS, "export credentials");
        }
        String filter = call.query("filter");
        return new Export(
                Objects.requireNonNullElse(call.query("kind"), Users.KIND_NAME),
                filter == null ? null : Filter.parse(filter),
                credentials);
    }
}
