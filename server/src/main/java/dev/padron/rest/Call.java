package dev.padron.rest;

import static java.util.Objects.requireNonNull;

import dev.padron.documents.Access;
import dev.padron.documents.Edit;
import dev.padron.json.Fields;
import dev.padron.json.Json;
import dev.padron.json.JsonPatch;
import dev.padron.json.MergePatch;
import dev.padron.json.Patch;
import dev.padron.json.Span;
import dev.padron.keys.ApiKey;
import dev.padron.problem.Problem;
import dev.padron.storage.Stamps;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** What a handler is given: a request that has been routed and whose key has one of the route's scopes. */
public final class Call {
    private static final int MAX_PAGE = 1_000;
    private static final int USUAL_PAGE = 100;

    private final Request request;
    private final Route route;
    private final Routes.Match match;
    private final Map<String, String> query;
    private final @Nullable ApiKey key;
    private final Access access;
    private @Nullable JsonNode json;
    private long replayedStamp = Stamps.ABSENT;

    Call(Request request, Route route, Routes.Match match, @Nullable ApiKey key, Access access) {
        this.request = request;
        this.route = route;
        this.match = match;
        this.query = request.query();
        this.key = key;
        this.access = access;
    }

    public Request request() {
        return request;
    }

    public Route route() {
        return route;
    }

    public ApiKey key() {
        return requireNonNull(key, "an open route has no key");
    }

    public Access access() {
        return access;
    }

    /** The step of the path that stands where the template has {@code {name}}. */
    public String param(String name) {
        return match.steps().get(match.templateSteps().indexOf("{" + name + "}"));
    }

    /** The steps that the template's last placeholder took. */
    public List<String> remainingSteps() {
        List<String> steps = match.steps()
                .subList(match.templateSteps().size() - 1, match.steps().size());
        // A generated client encodes all of a path's slashes. Beside plain ones, an encoded one stays in its id.
        return steps.size() == 1 ? List.of(steps.getFirst().split("/", -1)) : steps;
    }

    public @Nullable String query(String name) {
        return query.get(name);
    }

    /** A comma-separated parameter; empty if it is absent. */
    public List<String> queryList(String name) {
        String list = query.getOrDefault(name, "");
        return list.isEmpty()
                ? List.of()
                : Stream.of(list.split(",")).map(String::strip).toList();
    }

    public boolean queryFlag(String name) {
        return switch (query.getOrDefault(name, "false")) {
            case "", "1", "true" -> true;
            case "0", "false" -> false;
            default -> throw Problem.invalid(name + " must be true or false");
        };
    }

    public @Nullable Span querySpan(String name) {
        String text = query(name);
        return text == null ? null : Span.parse(name, text);
    }

    /** The size of a page. */
    public int limit() {
        String text = query.getOrDefault("limit", Integer.toString(USUAL_PAGE));
        int limit = text.matches("[0-9]{1,9}") ? Integer.parseInt(text) : 0;
        if (limit < 1 || limit > MAX_PAGE) {
            throw Problem.invalid("limit must be a whole number from 1 to " + MAX_PAGE);
        }
        return limit;
    }

    public @Nullable String header(String name) {
        return request.header(name);
    }

    /** The body. A handler must not change it, since a transaction may run more than once. */
    public JsonNode json() {
        if (json == null) {
            json = switch (request.body()) {
                case Request.Body.Bytes(byte[] bytes) -> Json.parse(bytes);
                case Request.Body.Parsed(JsonNode parsed) -> parsed;
            };
        }
        return json;
    }

    public Fields body() {
        return Fields.of(json());
    }

    /** For a route whose fields are all optional, and which may therefore be sent no body. */
    public Fields optionalBody() {
        return request.body() instanceof Request.Body.Bytes(byte[] bytes) && bytes.length == 0
                ? Fields.of(Json.object())
                : body();
    }

    public Patch patch() {
        String type = Objects.requireNonNullElse(header("Content-Type"), "").toLowerCase(Locale.ROOT);
        if (type.startsWith("application/json-patch+json")) {
            return new JsonPatch(json());
        }
        if (json().isArray()) {
            throw Problem.invalid("a JSON Patch must be sent as application/json-patch+json");
        }
        return new MergePatch(body().json());
    }

    /** Checks a write's If-Match and If-None-Match against the present ETag, which is null if there is nothing. */
    public void requireMatch(@Nullable String presentTag) {
        Preconditions.check(header("If-Match"), header("If-None-Match"), presentTag);
    }

    /** Commits the call's write. With an Idempotency-Key, a POST that was committed before is answered from then. */
    public Response transact(Function<Edit, Response> work) {
        Receipts receipts = Receipts.of(this);
        if (receipts == null) {
            return access.transact(edit -> work.apply(edit.stamped()));
        }
        Receipts.Answer answer = access.transact(edit -> receipts.once(edit, work));
        replayedStamp = answer.earlierStamp();
        return answer.response();
    }

    /** Commits a write that has nothing to tell. */
    public Response write(Consumer<Edit> work) {
        return transact(edit -> {
            work.accept(edit);
            return Response.noContent();
        });
    }

    /** The stamp of the call's commit, or {@link Stamps#ABSENT} if it made none in order. */
    public long stamp() {
        return replayedStamp == Stamps.ABSENT ? access.lastWrite() : replayedStamp;
    }
}
