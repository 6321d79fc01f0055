package dev.padron.rest;

import dev.padron.keys.Scope;
import dev.padron.problem.Problem;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The table of routes. It is filled at start-up, and only read afterwards. */
public final class Routes {
    private final List<Endpoint> endpoints = new ArrayList<>();
    private final Meter unrouted = new Meter();
    private final Step root = new Step();
    private final Map<String, Function<Problem, Response>> errorForms = new HashMap<>();

    /** The routes at one template, with the steps of the path that its placeholders stand for. */
    record Match(Map<String, Endpoint> byMethod, List<String> steps, List<String> templateSteps) {}

    private static final class Step {
        final Map<String, Step> next = new HashMap<>();
        final Map<String, Endpoint> byMethod = new TreeMap<>();
        List<String> templateSteps = List.of();
    }

    private static final String ONE = "{}";
    private static final String REST = "{*}";

    public void get(String template, Scope scope, Function<Call, Response> handler) {
        add("GET", template, Set.of(scope), handler);
    }

    public void post(String template, Scope scope, Function<Call, Response> handler) {
        add("POST", template, Set.of(scope), handler);
    }

    public void put(String template, Scope scope, Function<Call, Response> handler) {
        add("PUT", template, Set.of(scope), handler);
    }

    public void patch(String template, Scope scope, Function<Call, Response> handler) {
        add("PATCH", template, Set.of(scope), handler);
    }

    public void delete(String template, Scope scope, Function<Call, Response> handler) {
        add("DELETE", template, Set.of(scope), handler);
    }

    /** A GET that needs no key. */
    public void open(String template, Function<Call, Response> handler) {
        add("GET", template, Set.of(), handler);
    }

    public void add(String method, String template, Set<Scope> anyOf, Function<Call, Response> handler) {
        add(new Route(method, template, anyOf, handler, Route.USUAL_BODY_BYTES));
    }

    public void add(Route route) {
        List<String> templateSteps = route.template().equals("/")
                ? List.of()
                : List.of(route.template().substring(1).split("/"));
        Step step = root;
        for (String text : templateSteps) {
            String name = text.endsWith("*}") ? REST : text.startsWith("{") ? ONE : text;
            step = step.next.computeIfAbsent(name, _ -> new Step());
        }
        Endpoint endpoint = new Endpoint(route);
        if (step.byMethod.put(route.method(), endpoint) != null) {
            throw new IllegalArgumentException("two routes are " + route.name());
        }
        step.templateSteps = templateSteps;
        endpoints.add(endpoint);
    }

    /** Gives the paths under a prefix another form of error than RFC 9457's. */
    public void errorsUnder(String prefix, Function<Problem, Response> form) {
        errorForms.put(prefix, form);
    }

    public List<Route> all() {
        return endpoints.stream().map(Endpoint::route).toList();
    }

    public List<Endpoint> endpoints() {
        return List.copyOf(endpoints);
    }

    /** Counts the requests that were answered before a route was found for them. */
    public Meter unrouted() {
        return unrouted;
    }

    Response errorFor(String path, Problem problem) {
        return errorForms.entrySet().stream()
                .filter(form -> path.startsWith(form.getKey()))
                .findAny()
                .map(form -> form.getValue().apply(problem))
                .orElseGet(() -> Response.problem(problem));
    }

    /** A literal step is preferred to a placeholder. */
    @Nullable
    Match match(List<String> steps) {
        Step found = find(root, steps, 0);
        return found == null ? null : new Match(found.byMethod, steps, found.templateSteps);
    }

    private static @Nullable Step find(@Nullable Step from, List<String> steps, int index) {
        if (from == null) {
            return null;
        }
        if (index == steps.size()) {
            return from.byMethod.isEmpty() ? null : from;
        }
        String text = steps.get(index);
        Step found = text.startsWith("{") ? null : find(from.next.get(text), steps, index + 1);
        if (found == null) {
            found = find(from.next.get(ONE), steps, index + 1);
        }
        return found == null ? from.next.get(REST) : found;
    }
}
