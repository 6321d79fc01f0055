package dev.padron.http.batch;

import dev.padron.json.binding.MaxItems;
import dev.padron.json.binding.OmitIfNull;
import dev.padron.operation.AuditPolicy;
import dev.padron.operation.Call;
import dev.padron.operation.Feature;
import dev.padron.operation.OpenApiSection;
import dev.padron.operation.Operation;
import dev.padron.operation.Request;
import dev.padron.operation.Response;
import dev.padron.operation.pipeline.Pipeline;
import dev.padron.problem.Problem;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Many independent calls in one request. */
public final class BatchOperations implements Feature {
    private static final int MAX_THREADS_IN_ALL = 8_192;
    private static final Set<String> INHERITED_HEADERS = Set.of("Actor", "Consistency", "Consistency-Token");

    record BatchRequest(@MaxItems(1_000) List<BatchedCall> requests) {}

    record BatchedCall(
            String method,
            String path,
            @Nullable Map<String, String> headers,
            @Nullable JsonNode body) {
        BatchedCall {
            if (!path.startsWith("/") || path.length() > Request.MAX_TARGET_LENGTH) {
                throw Problem.invalid(
                        "path must start with a slash, and be up to " + Request.MAX_TARGET_LENGTH + " characters");
            }
        }
    }

    /** Only describes what {@link BatchResponseWriter} writes. */
    record BatchResponse(List<BatchedResponse> responses) {}

    record BatchedResponse(
            int status,
            @OmitIfNull @Nullable Map<String, String> headers,
            @OmitIfNull @Nullable JsonNode body) {}

    private final Pipeline pipeline;
    private final Semaphore spareThreads = new Semaphore(MAX_THREADS_IN_ALL);

    public BatchOperations(Pipeline pipeline) {
        this.pipeline = pipeline;
    }

    @Override
    public OpenApiSection section() {
        return OpenApiSection.BULK;
    }

    @Operation(
            route = "POST /v1/batch",
            scopes = {},
            anyKey = true,
            summary = "Make many independent calls at once",
            description =
                    "They run in no set order, and the responses are in the order of the calls. Each needs its own scope.",
            example = "{'requests': [{'method': 'GET', 'path': '/v1/users/lily'}]}",
            audit = AuditPolicy.NEVER,
            idempotent = false,
            largeBody = true)
    Response<BatchResponse> batch(Call batch, BatchRequest request) {
        if (batch.request().body() instanceof Request.Body.Parsed) {
            throw Problem.invalid("a batch can't hold another batch");
        }
        Map<String, @Nullable String> inherited = new HashMap<>();
        INHERITED_HEADERS.forEach(name -> inherited.put(name, batch.request().header(name)));
        List<Request> requests = request.requests().stream()
                .map(call -> toRequest(call, batch.request().id(), inherited))
                .toList();
        List<Response<?>> responses = new BatchRun(pipeline, spareThreads, batch, requests).awaitResponses();
        return Response.of(200, Response.JSON, BatchResponseWriter.write(responses));
    }

    private static Request toRequest(BatchedCall call, String id, Map<String, @Nullable String> inherited) {
        Map<String, @Nullable String> headers = inherited;
        if (call.headers() != null) {
            headers = ignoringCase(call.headers());
            inherited.forEach(headers::putIfAbsent);
        }
        Request.Body body = call.body() == null ? Request.NO_BODY : new Request.Body.Parsed(call.body());
        return new Request(id, call.method(), call.path(), headers::get, body);
    }

    private static Map<String, @Nullable String> ignoringCase(Map<String, String> sent) {
        Map<String, @Nullable String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        headers.putAll(sent);
        if (headers.size() < sent.size()) {
            throw Problem.malformed("a call in the batch has one header twice");
        }
        return headers;
    }
}
