package dev.padron.rest.admin;

import dev.padron.json.Json;
import dev.padron.problem.Code;
import dev.padron.problem.Problem;
import dev.padron.rest.Call;
import dev.padron.rest.Response;
import dev.padron.rest.Routes;
import dev.padron.settings.Settings;

/** What a supervisor and a load balancer ask. */
public final class HealthRoutes {
    private volatile boolean stopping;

    public void addTo(Routes routes) {
        routes.open("/healthz", _ -> Response.ok(Json.object().put("status", "alive")));
        routes.open("/readyz", this::ready);
    }

    /** From now on the node isn't ready, though it still answers. */
    public void beginStopping() {
        stopping = true;
    }

    private Response ready(Call call) {
        if (stopping) {
            throw new Problem(Code.UNAVAILABLE, "the node is stopping");
        }
        // Any read shows that the engine answers.
        Settings.of(call.access());
        return Response.ok(Json.object().put("status", "ready"));
    }
}
