package dev.padron.rest;

import dev.padron.capacity.Claim;
import dev.padron.documents.Access;
import dev.padron.documents.Database;
import dev.padron.json.Json;
import dev.padron.json.Projection;
import dev.padron.keys.ApiKey;
import dev.padron.problem.Code;
import dev.padron.problem.Problem;
import dev.padron.storage.Stamps;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Takes a request through its key, its route and its handler, to an answer. It never throws. */
public final class Api {
    private final Routes routes;
    private final Database database;

    public Api(Routes routes, Database database) {
        this.routes = routes;
        this.database = database;
    }

    public Response handle(Request request) {
        try (Claim claim = new Claim(null)) {
            return claim.during(() -> answer(request, null));
        }
    }

    /** A call inside a batch, under the batch's key. */
    Response handleWithin(Call batch, Claim batchClaim, Request request) {
        try (Claim claim = new Claim(batchClaim)) {
            return claim.during(() -> answer(request, batch));
        }
    }

    /** The answer to a request that the transport won't take in. */
    public Response refuse(String target, Problem problem) {
        Response response = error(target, problem);
        routes.unrouted().count(response, 0);
        return response;
    }

    Response error(String target, Problem problem) {
        Response response = routes.errorFor(target, problem).refusing(problem.code());
        return switch (problem.code().status()) {
            case 401 -> response.header("WWW-Authenticate", "Bearer");
            case 429, 503 -> response.header("Retry-After", "1");
            default -> response;
        };
    }

    private Response answer(Request request, @Nullable Call batch) {
        long started = System.nanoTime();
        Endpoint endpoint = null;
        Response response;
        try {
            Routes.Match match = routes.match(request.steps());
            endpoint = match == null
                    ? null
                    : match.byMethod().get(request.method().equals("HEAD") ? "GET" : request.method());
            response = match == null || endpoint == null
                    ? noRoute(request, match)
                    : dispatch(request, endpoint, match, batch);
        } catch (RuntimeException | Error failure) {
            response = failed(request, "the API", failure);
        }
        long took = System.nanoTime() - started;
        (endpoint == null ? routes.unrouted() : endpoint.meter()).count(response, took);
        CallLog.answered(request, endpoint, response, took);
        return response;
    }

    private Response dispatch(Request request, Endpoint endpoint, Routes.Match match, @Nullable Call batch) {
        if (batch != null) {
            return serve(request, endpoint, match, batch.access(), batch.key());
        }
        if (database.isShared() && Admission.mayPresume(request, endpoint.route())) {
            Access presuming = database.presumingAccess();
            Response response = serve(request, endpoint, match, presuming, null);
            // An outage tells nothing, and asking again would only make the caller wait twice.
            if (response.status() == Code.UNAVAILABLE.status() || presuming.presumedRightly()) {
                return response;
            }
        }
        return serve(request, endpoint, match, database.access(), null);
    }

    private Response serve(
            Request request, Endpoint endpoint, Routes.Match match, Access access, @Nullable ApiKey batchKey) {
        Call call;
        try {
            call = Admission.admit(request, endpoint.route(), match, access, batchKey);
        } catch (Problem refusal) {
            return failed(request, "the API", refusal);
        }
        return call.access().isEventual() && !call.route().isOpen()
                ? Freshness.withStaleness(database.store().engine(), () -> run(call, endpoint.auditing()))
                : run(call, endpoint.auditing());
    }

    private Response run(Call call, Auditing auditing) {
        try {
            // Read first, since a write can't be refused once it is made.
            List<String> fields = call.queryList("fields");
            Projection.requireFew(fields);
            Response response =
                    auditing == Auditing.NEVER ? call.route().handler().apply(call) : new Auditor(auditing, call).run();
            if (call.route().method().equals("GET")) {
                Claim.forBytes(response.body().length);
            }
            return trimmed(finish(call, response), fields);
        } catch (RuntimeException | Error failure) {
            return failed(call.request(), call.route().name(), ownUpToWrite(failure));
        }
    }

    /** A read may fail after the call's commit, and its code would tell the caller that nothing was written. */
    private static Throwable ownUpToWrite(Throwable failure) {
        return failure instanceof Problem problem
                        && (problem.code() == Code.UNAVAILABLE || problem.code() == Code.BUSY)
                        && Claim.current().hasWritten()
                ? new Problem(Code.OUTCOME_UNKNOWN, "the call failed after it had written: " + problem.detail())
                : failure;
    }

    private Response failed(Request request, String where, Throwable failure) {
        if (!(failure instanceof Problem problem)) {
            FailureLog.bug(request, where, failure);
            return error(request.target(), new Problem(Code.INTERNAL, "the server failed; its log has the cause"));
        }
        if (problem.getCause() != null) {
            FailureLog.engineFailed(request, problem);
        }
        return error(request.target(), problem);
    }

    private Response noRoute(Request request, Routes.@Nullable Match match) {
        if (match == null) {
            return error(request.target(), Problem.notFound("there is no such route"));
        }
        String allowed = String.join(", ", match.byMethod().keySet());
        return error(request.target(), new Problem(Code.METHOD_NOT_ALLOWED, "this route takes " + allowed))
                .header("Allow", allowed);
    }

    private static Response finish(Call call, Response response) {
        if (call.stamp() != Stamps.ABSENT) {
            String stamp = Stamps.print(call.stamp());
            response.header("Consistency-Token", stamp);
            if (Response.PENDING_TAG.equals(response.tag())) {
                response.tag(stamp);
            }
        }
        String tag = response.tag();
        if (tag != null && call.route().method().equals("GET")) {
            Preconditions.check(call.header("If-Match"), null, tag);
            if (Preconditions.isUnchanged(call.header("If-None-Match"), tag)) {
                return Response.empty(304).tag(tag);
            }
        }
        return response;
    }

    private static Response trimmed(Response response, List<String> fields) {
        if (fields.isEmpty()
                || response.body().length == 0
                || !response.contentType().equals(Response.JSON)) {
            return response;
        }
        Projection wanted = Projection.of(fields);
        JsonNode body = Json.parseOwn(response.body());
        if (response.isPage() && body instanceof ObjectNode page) {
            return response.withBody(
                    page.set("items", wanted.applyTo(page.get("items"))).retain("items", "explain", "cursor"));
        }
        return response.withBody(wanted.applyTo(body));
    }
}
