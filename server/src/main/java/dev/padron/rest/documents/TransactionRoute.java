package dev.padron.rest.documents;

import dev.padron.documents.Document;
import dev.padron.documents.DocumentPath;
import dev.padron.documents.Edit;
import dev.padron.json.Fields;
import dev.padron.json.Json;
import dev.padron.keys.Scope;
import dev.padron.problem.Problem;
import dev.padron.rest.Call;
import dev.padron.rest.Response;
import dev.padron.rest.Route;
import dev.padron.rest.Routes;
import dev.padron.storage.Stamps;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;

/** Several writes, all or nothing. */
public final class TransactionRoute {
    private static final int MAX_OPERATIONS = 1_000;
    private static final int MAX_GROUPS = 100;

    /** Each patch parses and prints its whole document, however little it changes. */
    private static final long MAX_PATCHED_BYTES = 10L << 20;

    private TransactionRoute() {}

    public static void addTo(Routes routes) {
        routes.add(new Route(
                "POST",
                "/v1/transactions",
                Set.of(Scope.DOCUMENTS_WRITE),
                TransactionRoute::handle,
                Route.LARGE_BODY_BYTES));
    }

    private static Response handle(Call call) {
        List<Operation> operations = read(call.body().only("operations"));
        GuardedDocuments documents = new GuardedDocuments(call.key());
        Response response = call.transact(edit -> {
            edit.prefetch(operations.stream().map(Operation::path).toList(), List.of());
            // All preconditions speak of the state that the caller read, so they come before any write.
            each(operations, operation -> {
                operation.requirePreconditions(edit, documents);
                return operation;
            });
            List<DocumentPath> touched = apply(operations, edit, documents);
            return Response.ok(Json.object().set("results", results(edit, touched)));
        });
        return withVersions(response, call.stamp());
    }

    private static List<Operation> read(Fields body) {
        if (body.value("operations").size() > MAX_OPERATIONS) {
            throw Problem.tooLarge("operations may hold up to " + MAX_OPERATIONS + " operations");
        }
        List<Operation> operations = each(body.objects("operations"), entry -> Operation.read(Fields.of(entry.json())));
        if (operations.stream().flatMap(Operation::groups).distinct().count() > MAX_GROUPS) {
            throw Problem.tooLarge("a transaction may touch up to " + MAX_GROUPS + " entity groups");
        }
        return operations;
    }

    private static List<DocumentPath> apply(List<Operation> operations, Edit edit, GuardedDocuments documents) {
        AtomicLong patchedBytes = new AtomicLong();
        return each(operations, operation -> {
            if (patchedBytes.addAndGet(operation.bytesToPatch(edit)) > MAX_PATCHED_BYTES) {
                throw Problem.tooLarge("a transaction may patch up to " + (MAX_PATCHED_BYTES >> 20)
                        + " MiB, counting a document once for each patch");
            }
            return operation.apply(edit, documents);
        });
    }

    /** Names the operation in any refusal. */
    private static <T, R> List<R> each(List<T> operations, Function<T, R> step) {
        List<R> results = new ArrayList<>();
        for (T operation : operations) {
            try {
                results.add(step.apply(operation));
            } catch (Problem problem) {
                throw problem.at("operations[" + results.size() + "]");
            }
        }
        return results;
    }

    private static ArrayNode results(Edit edit, List<DocumentPath> paths) {
        ArrayNode results = Json.array();
        for (DocumentPath path : paths) {
            Document document = edit.get(path);
            results.addObject()
                    .put("path", path.toString())
                    .put("version", document == null ? null : Response.tagOf(document));
        }
        return results;
    }

    /** The commit's stamp wasn't known when the results were written. */
    private static Response withVersions(Response response, long stamp) {
        JsonNode body = Json.parseOwn(response.body());
        for (Fields result : Fields.of(body).objects("results")) {
            if (Response.PENDING_TAG.equals(result.optionalText("version"))) {
                result.json().put("version", Stamps.print(stamp));
            }
        }
        return response.withBody(body);
    }
}
