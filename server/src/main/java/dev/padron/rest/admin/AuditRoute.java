package dev.padron.rest.admin;

import dev.padron.audit.Act;
import dev.padron.audit.Trail;
import dev.padron.documents.Journal;
import dev.padron.json.Json;
import dev.padron.keys.Scope;
import dev.padron.problem.Problem;
import dev.padron.rest.Call;
import dev.padron.rest.Pages;
import dev.padron.rest.Response;
import dev.padron.rest.Routes;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** Reads the audit trail. */
public final class AuditRoute {
    private static final int MAX_TARGET_LENGTH = 600;

    private AuditRoute() {}

    public static void addTo(Routes routes) {
        routes.get("/v1/audit", Scope.ADMIN, AuditRoute::list);
    }

    private static Response list(Call call) {
        String target = narrowing(call, "target");
        String key = narrowing(call, "key");
        return call.access()
                .snapshot(view -> Pages.of(
                        call,
                        Trail.read(view, target, key, Pages.position(call)),
                        Journal.Line::position,
                        AuditRoute::show));
    }

    /** An empty one, as a blank form sends it, narrows nothing. */
    private static @Nullable String narrowing(Call call, String name) {
        String value = call.query(name);
        if (value != null && value.length() > MAX_TARGET_LENGTH) {
            throw Problem.invalid(name + " is longer than " + MAX_TARGET_LENGTH + " characters");
        }
        return value == null || value.isEmpty() ? null : value;
    }

    private static ObjectNode show(Journal.Line<Act> line) {
        Act act = line.value();
        return Json.object()
                .put("time", line.time().toString())
                .put("key", act.key())
                .put("keyName", act.keyName())
                .put("actor", act.actor())
                .put("action", act.action())
                .put("target", act.target())
                .set("changes", Json.strings(act.changes()));
    }
}
