package dev.padron.rest;

import dev.padron.problem.Problem;
import dev.padron.storage.Consistency;
import dev.padron.storage.Engine;
import dev.padron.storage.Stamps;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** The headers by which a caller allows a stale answer, and is told how stale it may be. */
final class Freshness {
    /** The POSTs that only read. Every other one, and so every login, ignores a wish for an eventual read. */
    private static final Set<String> READING_POSTS = Set.of("/v1/query", "/v1/aggregate", "/v1/sessions/check");

    private Freshness() {}

    static Consistency wanted(Request request, Route route) {
        String wanted = request.header("Consistency");
        if (wanted == null || wanted.equalsIgnoreCase("strong")) {
            return Consistency.STRONG;
        }
        if (!wanted.equalsIgnoreCase("eventual")) {
            throw Problem.malformed("Consistency must be strong or eventual");
        }
        if (!route.method().equals("GET") && !READING_POSTS.contains(route.template())) {
            return Consistency.STRONG;
        }
        String token = request.header("Consistency-Token");
        return token == null ? Consistency.EVENTUAL : new Consistency(true, Stamps.parse("Consistency-Token", token));
    }

    /** The standbys in use may change during a call, so their lag is taken on both sides of it. */
    static Response withStaleness(Engine engine, Supplier<Response> answer) {
        Duration before = engine.status().lag();
        Response response = answer.get();
        Duration after = engine.status().lag();
        return response.header(
                "Staleness", Collections.max(List.of(before, after)).toString());
    }
}
