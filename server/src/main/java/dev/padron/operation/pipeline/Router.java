package dev.padron.operation.pipeline;

import dev.padron.operation.Endpoint;
import dev.padron.operation.Feature;
import dev.padron.operation.Request;
import dev.padron.operation.Response;
import dev.padron.problem.Problem;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds the endpoints at a path. It is filled at start-up, and only read afterwards. */
public final class Router {
    private static final String ONE_SEGMENT = "{}";
    private static final String ALL_SEGMENTS = "{*}";

    private final Function<@Nullable Endpoint, CallObserver> observers;
    private final CallObserver unrouted;
    private final List<Endpoint> endpoints = new ArrayList<>();
    private final Segment root = new Segment();
    private final Map<String, Function<Problem, Response<?>>> errorFormats = new HashMap<>();

    sealed interface Match {}

    record Found(Route route, List<String> segments) implements Match {}

    record WrongMethod(Set<String> allowed) implements Match {}

    record NoRoute(Problem problem) implements Match {}

    private static final class Segment {
        final Map<String, Segment> next = new HashMap<>();
        final Map<String, Route> byMethod = new TreeMap<>();
    }

    /** @param observers gives each endpoint its observer, and is given null for requests that have no route */
    public Router(Function<@Nullable Endpoint, CallObserver> observers) {
        this.observers = observers;
        this.unrouted = observers.apply(null);
    }

    public void add(Feature feature) {
        Endpoint.of(feature).forEach(this::add);
    }

    private void add(Endpoint endpoint) {
        Segment segment = root;
        for (String text : segmentsOf(endpoint.template())) {
            String name = text.endsWith("*}") ? ALL_SEGMENTS : text.startsWith("{") ? ONE_SEGMENT : text;
            segment = segment.next.computeIfAbsent(name, _ -> new Segment());
        }
        if (segment.byMethod.put(endpoint.method(), new Route(endpoint, observers.apply(endpoint))) != null) {
            throw new IllegalArgumentException("two operations are " + endpoint.name());
        }
        endpoints.add(endpoint);
    }

    /** Gives the paths under a prefix another error format than RFC 9457's. */
    public void formatErrorsUnder(String prefix, Function<Problem, Response<?>> format) {
        errorFormats.put(prefix, format);
    }

    public List<Endpoint> endpoints() {
        return List.copyOf(endpoints);
    }

    static List<String> segmentsOf(String template) {
        return template.equals("/") ? List.of() : List.of(template.substring(1).split("/"));
    }

    CallObserver unrouted() {
        return unrouted;
    }

    Response<?> errorFor(String path, Problem problem) {
        for (Map.Entry<String, Function<Problem, Response<?>>> format : errorFormats.entrySet()) {
            if (path.startsWith(format.getKey())) {
                return format.getValue().apply(problem).code(problem.code());
            }
        }
        return Response.refusal(problem);
    }

    /** A literal segment is preferred to a placeholder. */
    Match match(Request request) {
        List<String> segments;
        try {
            segments = request.segments();
        } catch (Problem malformed) {
            return new NoRoute(malformed);
        }
        Segment found = find(root, segments, 0);
        if (found == null) {
            return new NoRoute(Problem.notFound("there is no such route"));
        }
        Route route = found.byMethod.get(request.method().equals("HEAD") ? "GET" : request.method());
        return route == null ? new WrongMethod(found.byMethod.keySet()) : new Found(route, segments);
    }

    private static @Nullable Segment find(@Nullable Segment from, List<String> segments, int index) {
        if (from == null) {
            return null;
        }
        if (index == segments.size()) {
            return from.byMethod.isEmpty() ? null : from;
        }
        String text = segments.get(index);
        Segment found = text.startsWith("{") ? null : find(from.next.get(text), segments, index + 1);
        if (found == null) {
            found = find(from.next.get(ONE_SEGMENT), segments, index + 1);
        }
        return found == null ? from.next.get(ALL_SEGMENTS) : found;
    }
}
