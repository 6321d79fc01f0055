package dev.padron.rest.queries;

import dev.padron.documents.Document;
import dev.padron.documents.DocumentPath;
import dev.padron.documents.Names;
import dev.padron.documents.filter.FieldPath;
import dev.padron.documents.filter.Filter;
import dev.padron.documents.filter.Words;
import dev.padron.documents.query.Aggregate;
import dev.padron.documents.query.Corpus;
import dev.padron.documents.query.Explanation;
import dev.padron.documents.query.Page;
import dev.padron.documents.query.Query;
import dev.padron.documents.query.Sample;
import dev.padron.documents.query.Selection;
import dev.padron.documents.query.Sort;
import dev.padron.documents.query.Tally;
import dev.padron.json.Fields;
import dev.padron.json.Json;
import dev.padron.json.Projection;
import dev.padron.keys.Scope;
import dev.padron.organizations.Organizations;
import dev.padron.rest.Call;
import dev.padron.rest.Response;
import dev.padron.rest.Routes;
import dev.padron.search.UserSearch;
import dev.padron.users.Users;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.DecimalNode;
import tools.jackson.databind.node.ObjectNode;

/** Queries and aggregates over any kind. */
public final class QueryRoutes {
    /** Which of these a call needs depends on its kind. */
    static final Set<Scope> SCOPES = Set.of(Scope.DOCUMENTS_READ, Scope.USERS_SEARCH, Scope.USERS_READ);

    private static final int USUAL_LIMIT = 100;

    private QueryRoutes() {}

    public static void addTo(Routes routes) {
        routes.add("POST", "/v1/query", SCOPES, QueryRoutes::query);
        routes.add("POST", "/v1/aggregate", SCOPES, QueryRoutes::aggregate);
    }

    /** The kind, if the caller's key may search it. */
    static Corpus corpus(Call call, String kind) {
        call.key().require(scopeToSearch(Names.requireKind(kind)), "search the kind " + kind);
        return kind.equals(Users.KIND_NAME) ? new UserSearch() : new Corpus.Plain(kind);
    }

    static Scope scopeToSearch(String kind) {
        return switch (kind) {
            case Users.KIND_NAME -> Scope.USERS_SEARCH;
            case Organizations.KIND_NAME -> Scope.USERS_READ;
            default -> Scope.DOCUMENTS_READ;
        };
    }

    /** @param explanation null unless the caller asked for it */
    public static Response answer(
            List<? extends JsonNode> items, @Nullable String cursor, @Nullable Explanation explanation) {
        ObjectNode extras = Json.object();
        if (explanation != null) {
            ObjectNode explain = extras.putObject("explain");
            explain.set("index", explanation.index().isEmpty() ? null : Json.strings(explanation.index()));
            explain.put("documentsRead", explanation.documentsRead());
        }
        return Response.page(items, cursor, extras);
    }

    public static Filter filter(@Nullable String text) {
        return text == null || text.isBlank() ? Filter.everything() : Filter.parse(text);
    }

    private static Response query(Call call) {
        Fields body = call.body()
                .only(
                        "kind",
                        "ancestor",
                        "filter",
                        "q",
                        "sort",
                        "fields",
                        "keysOnly",
                        "distinctOn",
                        "limit",
                        "cursor",
                        "explain");
        Query query = new Query(
                selection(call, body),
                names(body, "sort").stream().map(Sort::parse).toList(),
                fields(body, "distinctOn"),
                body.integer("limit", 1, Query.MAX_LIMIT, USUAL_LIMIT),
                body.optionalText("cursor"));
        Function<Document, ObjectNode> show = shape(body);
        boolean explain = body.flag("explain", false);
        Page page = call.access().snapshot(query::run);
        return answer(page.documents().stream().map(show).toList(), page.cursor(), explain ? page.explanation() : null);
    }

    private static Function<Document, ObjectNode> shape(Fields body) {
        Function<Document, ObjectNode> key = document ->
                Json.object().put("path", document.path().toString()).put("version", Response.tagOf(document));
        if (body.flag("keysOnly", false)) {
            return key;
        }
        if (!body.has("fields")) {
            return document -> key.apply(document).set("body", Json.verbatim(document.json()));
        }
        Projection projection = Projection.of(names(body, "fields"));
        return document ->
                key.apply(document).set("body", Json.verbatim(Json.bytes(projection.applyTo(document.body()))));
    }

    private static Response aggregate(Call call) {
        Fields body = call.body().only("kind", "ancestor", "filter", "q", "groupBy", "sum", "min", "max", "explain");
        Aggregate aggregate = new Aggregate(
                selection(call, body),
                fields(body, "groupBy"),
                fields(body, "sum"),
                fields(body, "min"),
                fields(body, "max"));
        boolean explain = body.flag("explain", false);
        Aggregate.Answer answer = call.access().snapshot(aggregate::run);
        List<ObjectNode> items =
                answer.groups().stream().map(tally -> show(body, tally)).toList();
        return answer(items, null, explain ? answer.explanation() : null);
    }

    private static ObjectNode show(Fields asked, Tally tally) {
        ObjectNode item = Json.object();
        item.set("group", asked.has("groupBy") ? shaped(asked, "groupBy", tally.group(), Sample::spelling) : null);
        item.put("count", tally.count());
        if (asked.has("sum")) {
            item.set("sum", shaped(asked, "sum", tally.sum(), DecimalNode::new));
        }
        if (asked.has("min")) {
            item.set("min", shaped(asked, "min", tally.min(), Sample::spelling));
        }
        if (asked.has("max")) {
            item.set("max", shaped(asked, "max", tally.max(), Sample::spelling));
        }
        return item;
    }

    /** One field is answered with its value, and a list of fields with an object. */
    private static <T> JsonNode shaped(Fields asked, String name, List<T> results, Function<T, JsonNode> show) {
        if (asked.value(name).isString()) {
            return show.apply(results.getFirst());
        }
        List<String> fields = asked.texts(name);
        ObjectNode byField = Json.object();
        for (int index = 0; index < fields.size(); index++) {
            byField.set(fields.get(index), show.apply(results.get(index)));
        }
        return byField;
    }

    private static Selection selection(Call call, Fields body) {
        return new Selection(
                corpus(call, body.text("kind")),
                body.has("ancestor") ? DocumentPath.parse(body.text("ancestor")) : null,
                filter(body.optionalText("filter")),
                Words.parse(Objects.requireNonNullElse(body.optionalText("q"), "")));
    }

    private static List<FieldPath> fields(Fields body, String name) {
        return names(body, name).stream()
                .map(field -> FieldPath.parse(name, field))
                .toList();
    }

    /** One name, or a list of them. */
    private static List<String> names(Fields body, String name) {
        return body.json().path(name).isString() ? List.of(body.text(name)) : body.texts(name);
    }
}
