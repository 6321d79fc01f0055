package dev.padron.rest.users;

import dev.padron.documents.Document;
import dev.padron.documents.View;
import dev.padron.documents.filter.Words;
import dev.padron.documents.query.Page;
import dev.padron.documents.query.Query;
import dev.padron.documents.query.Selection;
import dev.padron.documents.query.Sort;
import dev.padron.json.Json;
import dev.padron.keys.Scope;
import dev.padron.rest.Call;
import dev.padron.rest.Response;
import dev.padron.rest.Routes;
import dev.padron.rest.queries.QueryRoutes;
import dev.padron.search.UserSearch;
import java.util.List;
import java.util.Objects;
import tools.jackson.databind.JsonNode;

/** Lists and searches users. */
public final class UserSearchRoute {
    private UserSearchRoute() {}

    public static void addTo(Routes routes) {
        routes.get("/v1/users", Scope.USERS_SEARCH, UserSearchRoute::search);
    }

    private static Response search(Call call) {
        Selection selection = new Selection(
                new UserSearch(),
                null,
                QueryRoutes.filter(call.query("filter")),
                Words.parse(Objects.requireNonNullElse(call.query("q"), "")));
        List<Sort> sort = call.queryList("sort").stream().map(Sort::parse).toList();
        Query query = Query.of(selection, sort, call.limit()).from(call.query("cursor"));
        Includes includes = Includes.of(call);
        if (!includes.names().isEmpty()) {
            call.key().require(Scope.USERS_READ, "include the parts of a user");
        }
        boolean explain = call.queryFlag("explain");
        return call.access().snapshot(view -> {
            Page page = query.run(view);
            List<JsonNode> items = page.documents().stream()
                    .map(profile -> show(view, profile, includes))
                    .toList();
            return QueryRoutes.answer(items, page.cursor(), explain ? page.explanation() : null);
        });
    }

    private static JsonNode show(View view, Document profile, Includes includes) {
        return includes.names().isEmpty()
                ? Json.verbatim(profile.json())
                : Json.verbatim(Json.bytes(profile.body().setAll(includes.parts(view, profile.path()))));
    }
}
