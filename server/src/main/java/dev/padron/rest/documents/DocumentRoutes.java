package dev.padron.rest.documents;

import dev.padron.documents.Document;
import dev.padron.documents.DocumentPath;
import dev.padron.documents.Edit;
import dev.padron.documents.Expansion;
import dev.padron.documents.Names;
import dev.padron.documents.View;
import dev.padron.json.Fields;
import dev.padron.json.Json;
import dev.padron.json.Patch;
import dev.padron.json.Pointers;
import dev.padron.json.Span;
import dev.padron.keys.Scope;
import dev.padron.problem.Problem;
import dev.padron.rest.Call;
import dev.padron.rest.Preconditions;
import dev.padron.rest.Request;
import dev.padron.rest.Response;
import dev.padron.rest.Routes;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonPointer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One document at a time. */
public final class DocumentRoutes {
    private static final String TEMPLATE = "/v1/documents/{path*}";

    private DocumentRoutes() {}

    public static void addTo(Routes routes) {
        routes.get(TEMPLATE, Scope.DOCUMENTS_READ, DocumentRoutes::read);
        routes.post(TEMPLATE, Scope.DOCUMENTS_WRITE, DocumentRoutes::create);
        routes.put(TEMPLATE, Scope.DOCUMENTS_WRITE, DocumentRoutes::put);
        routes.patch(TEMPLATE, Scope.DOCUMENTS_WRITE, DocumentRoutes::patch);
        routes.delete(TEMPLATE, Scope.DOCUMENTS_WRITE, DocumentRoutes::delete);
    }

    private static Response read(Call call) {
        GuardedDocuments documents = new GuardedDocuments(call.key());
        DocumentPath path = DocumentPath.of(call.remainingSteps());
        String time = call.query("asOf");
        Instant asOf = time == null ? null : Fields.parseTime("asOf", time);
        List<String> expand = call.queryList("expand");
        Function<View, Response> read = view -> {
            Document document = documents.read(view, path, asOf);
            if (document == null) {
                throw Problem.notFound("there " + (asOf == null ? "is" : "was") + " nothing at " + path);
            }
            Response response = answer(200, document, path);
            if (expand.isEmpty()) {
                return response;
            }
            ObjectNode body = document.body();
            Expansion.expand(body, expand, target -> documents.read(view, target, asOf));
            return response.withBody(body).tag(Response.tagOf(document) + Preconditions.EXTRAS + Response.tagOf(body));
        };
        Response whole =
                expand.isEmpty() ? call.access().read(read) : call.access().snapshot(read);
        String pointer = call.query("pointer");
        return pointer == null ? whole : narrow(whole, Pointers.parse("pointer", pointer));
    }

    private static Response narrow(Response whole, JsonPointer pointer) {
        JsonNode part = Json.parseOwn(whole.body()).at(pointer);
        if (part.isMissingNode()) {
            throw Problem.notFound("the document has no value at " + pointer);
        }
        return whole.withBody(part);
    }

    private static Response create(Call call) {
        if (call.remainingSteps().size() % 2 == 0) {
            throw Problem.invalid("a POST goes to a kind, such as /v1/documents/breweries; to choose the id, use PUT");
        }
        DocumentPath path = DocumentPath.of(Stream.concat(call.remainingSteps().stream(), Stream.of(Names.newId()))
                .toList());
        return put(call, path);
    }

    private static Response put(Call call) {
        return put(call, DocumentPath.of(call.remainingSteps()));
    }

    private static Response put(Call call, DocumentPath path) {
        GuardedDocuments documents = new GuardedDocuments(call.key());
        ObjectNode body = call.body().json();
        return call.transact(edit -> {
            DocumentPath target = matching(call, edit, path);
            boolean isNew = edit.get(target) == null;
            Response response = answer(isNew ? 201 : 200, documents.put(edit, target, body, expiry(call, edit)), path);
            return isNew ? response.header("Location", url(target)) : response;
        });
    }

    private static Response patch(Call call) {
        GuardedDocuments documents = new GuardedDocuments(call.key());
        DocumentPath path = DocumentPath.of(call.remainingSteps());
        Patch patch = call.patch();
        return call.transact(edit ->
                answer(200, documents.patch(edit, matching(call, edit, path), patch, expiry(call, edit)), path));
    }

    private static Response delete(Call call) {
        DocumentPath path = DocumentPath.of(call.remainingSteps());
        return call.write(edit -> new GuardedDocuments(call.key()).delete(edit, matching(call, edit, path)));
    }

    /** Where the write goes, once the call's preconditions hold there. */
    private static DocumentPath matching(Call call, Edit edit, DocumentPath path) {
        DocumentPath target = new GuardedDocuments(call.key()).writable(edit, path);
        Document present = edit.get(target);
        call.requireMatch(present == null ? null : Response.tagOf(present));
        return target;
    }

    private static @Nullable Instant expiry(Call call, Edit edit) {
        Span timeToLive = call.querySpan("ttl");
        return timeToLive == null ? null : timeToLive.after(edit.now());
    }

    private static Response answer(int status, Document document, DocumentPath askedFor) {
        Response response = Response.document(status, document);
        if (document.expiresAt() != null) {
            response.header("Expires-At", document.expiresAt().toString());
        }
        return document.path().equals(askedFor) ? response : response.header("Content-Location", url(document.path()));
    }

    private static String url(DocumentPath path) {
        return Stream.of(path.toString().split("/"))
                .map(Request::encodeStep)
                .collect(Collectors.joining("/", "/v1/documents/", ""));
    }
}
