package dev.padron.rest.admin;

import dev.padron.json.Json;
import dev.padron.keys.Scope;
import dev.padron.problem.Code;
import dev.padron.problem.Problem;
import dev.padron.rest.Call;
import dev.padron.rest.Response;
import dev.padron.rest.Routes;
import dev.padron.settings.Settings;
import dev.padron.storage.Consistency;
import dev.padron.storage.Engine;
import dev.padron.storage.SharedEngine;
import dev.padron.storage.Status;
import java.util.Locale;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** What a supervisor, a load balancer and an operator ask, and the operator's switch for degraded mode. */
public final class HealthRoutes {
    private volatile boolean stopping;

    public void addTo(Routes routes) {
        routes.open("/healthz", _ -> Response.ok(Json.object().put("status", "alive")));
        routes.open("/readyz", this::ready);
        routes.get("/v1/status", Scope.METRICS, call -> status(engineOf(call)));
        routes.put("/v1/status/degraded", Scope.ADMIN, HealthRoutes::degrade);
    }

    /** From now on the node isn't ready, though it still answers. */
    public void beginStopping() {
        stopping = true;
    }

    /** A degraded node is ready, or a load balancer would take every node away just when standbys can still serve. */
    private Response ready(Call call) {
        if (stopping) {
            throw new Problem(Code.UNAVAILABLE, "the node is stopping");
        }
        Status status = engineOf(call).status();
        if (call.queryFlag("writable")) {
            engineOf(call).requireWritable();
        }
        boolean strong = status.mode() == Status.Mode.NORMAL;
        // Any read shows that the engine answers.
        Settings.of(call.access().database().access(strong ? Consistency.STRONG : Consistency.EVENTUAL));
        return Response.ok(Json.object()
                .put("status", "ready")
                .put("mode", spelling(status.mode()))
                .put("lag", status.lag().toString()));
    }

    private static Response degrade(Call call) {
        boolean on = call.body().only("degraded").flag("degraded");
        if (!(engineOf(call) instanceof SharedEngine engine)) {
            throw Problem.conflict("the embedded engine has no standbys, and so no degraded mode");
        }
        engine.degrade(on);
        return status(engine);
    }

    private static Response status(Engine engine) {
        Status status = engine.status();
        ObjectNode body = Json.object()
                .put("engine", engine.name())
                .put("mode", spelling(status.mode()))
                .put("switched", status.switched())
                .put("synchronous", status.synchronous())
                .put("lag", status.lag().toString());
        ArrayNode servers = body.putArray("servers");
        for (Status.Server server : status.servers()) {
            ObjectNode entry =
                    servers.addObject().put("address", server.address()).put("role", spelling(server.role()));
            if (server.lag() != null) {
                entry.put("lag", server.lag().toString());
            }
            if (server.trouble() != null) {
                entry.put("trouble", server.trouble());
            }
        }
        return Response.ok(body);
    }

    private static Engine engineOf(Call call) {
        return call.access().database().store().engine();
    }

    private static String spelling(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }
}
