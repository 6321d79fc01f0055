package dev.padron.rest.documents;

import dev.padron.documents.Counters;
import dev.padron.documents.View;
import dev.padron.json.Fields;
import dev.padron.json.Json;
import dev.padron.keys.Scope;
import dev.padron.rest.Call;
import dev.padron.rest.Response;
import dev.padron.rest.Routes;
import tools.jackson.databind.node.ObjectNode;

/** Atomic counters. */
public final class CounterRoutes {
    private CounterRoutes() {}

    public static void addTo(Routes routes) {
        routes.get(
                "/v1/counters/{name}",
                Scope.DOCUMENTS_READ,
                call -> Response.tagged(call.access().read(view -> show(view, call))));
        routes.post("/v1/counters/{name}", Scope.DOCUMENTS_WRITE, CounterRoutes::add);
        routes.delete("/v1/counters/{name}", Scope.DOCUMENTS_WRITE, CounterRoutes::delete);
    }

    private static Response add(Call call) {
        Fields body = call.optionalBody().only("by");
        long amount = body.has("by") ? body.wholeNumber("by", Long.MIN_VALUE, Long.MAX_VALUE) : 1;
        return call.transact(edit -> {
            call.requireMatch(Response.tagOf(show(edit, call)));
            return Response.tagged(Json.object().put("value", Counters.add(edit, call.param("name"), amount)));
        });
    }

    private static Response delete(Call call) {
        return call.write(edit -> {
            call.requireMatch(Response.tagOf(show(edit, call)));
            Counters.delete(edit, call.param("name"));
        });
    }

    private static ObjectNode show(View view, Call call) {
        return Json.object().put("value", Counters.value(view, call.param("name")));
    }
}
