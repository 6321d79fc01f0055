package dev.padron.rest.openapi;

import dev.padron.json.Json;
import dev.padron.rest.Call;
import dev.padron.rest.Response;
import dev.padron.rest.Routes;
import org.jspecify.annotations.Nullable;

/** Serves the description. It is put together when first asked for, so start-up doesn't pay for it. */
public final class OpenApiRoute {
    private final Routes routes;
    private volatile byte @Nullable [] json;

    private OpenApiRoute(Routes routes) {
        this.routes = routes;
    }

    public static void addTo(Routes routes) {
        routes.open("/openapi.json", new OpenApiRoute(routes)::send);
    }

    private Response send(Call call) {
        byte[] known = json;
        if (known == null) {
            known = Json.bytes(Reference.read().describe(routes.all()));
            json = known;
        }
        return Response.of(200, Response.JSON, known);
    }
}
