package dev.padron.rest;

import dev.padron.capacity.Claim;
import dev.padron.json.Fields;
import dev.padron.keys.Scope;
import dev.padron.problem.Code;
import dev.padron.problem.Problem;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Many independent calls in one request. They run side by side, so that they share reads and commits. */
public final class BatchRoute {
    private static final String PATH = "/v1/batch";
    private static final int MAX_CALLS = 1_000;
    private static final int MAX_THREADS_PER_BATCH = 128;
    private static final int MAX_THREADS_IN_ALL = 8_192;
    private static final long MAX_ANSWER_BYTES = 16L << 20;
    private static final Duration LATEST_START = Duration.ofSeconds(10);
    private static final Set<String> INHERITED_HEADERS = Set.of("Actor", "Consistency", "Consistency-Token");

    private final Api api;
    private final Semaphore spareThreads = new Semaphore(MAX_THREADS_IN_ALL);

    public BatchRoute(Api api) {
        this.api = api;
    }

    public void addTo(Routes routes) {
        // Any key but a provisioning one may send a batch. Each call in it needs its own scope.
        routes.add(new Route(
                "POST", PATH, EnumSet.complementOf(EnumSet.of(Scope.SCIM)), this::handle, Route.LARGE_BODY_BYTES));
    }

    private Response handle(Call batch) {
        if (batch.request().body() instanceof Request.Body.Parsed) {
            throw Problem.invalid("a batch can't hold another batch");
        }
        Fields body = batch.body().only("requests");
        if (body.value("requests").size() > MAX_CALLS) {
            throw Problem.tooLarge("requests may hold up to " + MAX_CALLS + " calls");
        }
        List<Request> requests = body.objects("requests").stream()
                .map(entry -> read(entry, batch))
                .toList();
        return Response.of(200, Response.JSON, BatchAnswers.write(new Run(batch, requests).toEnd()));
    }

    private static Request read(Fields entry, Call batch) {
        entry.only("method", "path", "headers", "body");
        if (!entry.text("path").startsWith("/") || entry.text("path").length() > Request.MAX_TARGET_LENGTH) {
            throw entry.invalid(
                    "path", "must start with a slash, and be up to " + Request.MAX_TARGET_LENGTH + " characters");
        }
        Map<String, String> own = entry.has("headers") ? readHeaders(entry.object("headers")) : Map.of();
        Function<String, @Nullable String> headers =
                name -> own.containsKey(name) || !INHERITED_HEADERS.contains(name) ? own.get(name) : batch.header(name);
        Request.Body body = entry.has("body") ? new Request.Body.Parsed(entry.value("body")) : Request.NO_BODY;
        return new Request(batch.request().id(), entry.text("method"), entry.text("path"), headers, body);
    }

    private static Map<String, String> readHeaders(Fields fields) {
        Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        fields.json().propertyNames().forEach(name -> headers.put(name, fields.text(name)));
        return headers;
    }

    private final class Run {
        private final Call batch;
        private final List<Request> requests;
        private final Response[] responses;
        private final AtomicInteger next = new AtomicInteger();
        private final AtomicLong answerBytes = new AtomicLong();
        private final CountDownLatch unanswered;
        private final Claim claim = Claim.current();
        private final long startNanos = System.nanoTime();

        Run(Call batch, List<Request> requests) {
            this.batch = batch;
            this.requests = requests;
            this.responses = new Response[requests.size()];
            this.unanswered = new CountDownLatch(requests.size());
        }

        List<Response> toEnd() {
            int wanted = Math.clamp(requests.size() - 1L, 0, MAX_THREADS_PER_BATCH);
            int helpers = spareThreads.tryAcquire(wanted) ? wanted : 0;
            try {
                for (int started = 0; started < helpers; started++) {
                    Thread.startVirtualThread(this::work);
                }
                work();
                unanswered.await();
                return List.of(responses);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new Problem(Code.OUTCOME_UNKNOWN, "the server is shutting down");
            } finally {
                spareThreads.release(helpers);
            }
        }

        private void work() {
            for (int index = next.getAndIncrement(); index < responses.length; index = next.getAndIncrement()) {
                responses[index] = answer(requests.get(index));
                unanswered.countDown();
            }
        }

        private Response answer(Request request) {
            try {
                requireRoomAndTime();
            } catch (Problem problem) {
                return api.error(request.target(), problem.at("not run"));
            }
            Response response = api.handleWithin(batch, claim, request);
            if (response.stream() != null || !response.contentType().endsWith("json")) {
                return Response.problem(
                        Problem.invalid("this route doesn't answer in JSON, so it can't be in a batch"));
            }
            answerBytes.addAndGet(response.body().length);
            return response;
        }

        private void requireRoomAndTime() {
            long answered = answerBytes.get();
            if (answered > MAX_ANSWER_BYTES) {
                throw Problem.tooLarge("the batch's answers had passed " + (MAX_ANSWER_BYTES >> 20) + " MiB");
            }
            if (System.nanoTime() - startNanos > LATEST_START.toNanos()) {
                throw Problem.busy("the batch had taken " + LATEST_START.toSeconds() + " seconds");
            }
            claim.growFor(answered);
        }
    }
}
