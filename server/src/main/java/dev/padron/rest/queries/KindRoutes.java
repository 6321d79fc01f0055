package dev.padron.rest.queries;

import dev.padron.documents.Builds;
import dev.padron.documents.Declaration;
import dev.padron.documents.Declared;
import dev.padron.documents.Definition;
import dev.padron.documents.KindNames;
import dev.padron.documents.Names;
import dev.padron.documents.View;
import dev.padron.json.Fields;
import dev.padron.json.Json;
import dev.padron.json.Patch;
import dev.padron.keys.Scope;
import dev.padron.rest.Call;
import dev.padron.rest.Pages;
import dev.padron.rest.Preconditions;
import dev.padron.rest.Response;
import dev.padron.rest.Routes;
import dev.padron.search.UserSearch;
import dev.padron.users.Users;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** A kind's indexes, unique fields, schema and history. Only an admin changes them: they bind every other writer. */
public final class KindRoutes {
    private static final String TEMPLATE = "/v1/kinds/{kind}";

    private KindRoutes() {}

    public static void addTo(Routes routes) {
        routes.get("/v1/kinds", Scope.DOCUMENTS_READ, KindRoutes::list);
        routes.add("GET", TEMPLATE, QueryRoutes.SCOPES, KindRoutes::read);
        routes.put(TEMPLATE, Scope.ADMIN, KindRoutes::replace);
        routes.patch(TEMPLATE, Scope.ADMIN, KindRoutes::patch);
    }

    private static Response list(Call call) {
        return call.access().snapshot(view -> {
            Stream<String> kinds = KindNames.after(view, Pages.position(call))
                    .filter(kind -> call.key().has(QueryRoutes.scopeToSearch(kind)));
            return Pages.of(
                    call,
                    kinds,
                    kind -> kind,
                    kind -> Json.object()
                            .put("name", kind)
                            .setAll(Definition.write(view.declaration(kind)))
                            .setAll(progress(view, kind, view.declaration(kind))));
        });
    }

    private static Response read(Call call) {
        String kind = QueryRoutes.corpus(call, call.param("kind")).kind();
        return call.access().read(view -> show(view, kind, view.declaration(kind)));
    }

    private static Response replace(Call call) {
        ObjectNode sent = call.body().json();
        return change(call, _ -> sent);
    }

    private static Response patch(Call call) {
        Patch patch = call.patch();
        return change(call, patch::applyTo);
    }

    private static Response change(Call call, UnaryOperator<ObjectNode> change) {
        String kind = Names.requireKind(call.param("kind"));
        return call.transact(edit -> {
            ObjectNode before = Definition.write(edit.declaration(kind));
            call.requireMatch(Response.tagOf(before));
            Definition definition = Definition.read(Fields.of(change.apply(before)));
            if (kind.equals(Users.KIND_NAME)) {
                definition.wanted().forEach(UserSearch::requireDeclarable);
            }
            return show(edit, kind, definition.apply(edit, kind));
        });
    }

    /** A build's progress changes the ETag, so that polling sees it, yet doesn't make an If-Match stale. */
    private static Response show(View view, String kind, Declaration declaration) {
        ObjectNode definition = Definition.write(declaration);
        ObjectNode progress = progress(view, kind, declaration);
        String tag = Response.tagOf(definition) + Preconditions.EXTRAS + Response.tagOf(progress);
        return Response.ok(definition.setAll(progress)).tag(tag);
    }

    private static ObjectNode progress(View view, String kind, Declaration declaration) {
        ObjectNode progress =
                Json.object().put("state", declaration.state().name().toLowerCase(Locale.ROOT));
        for (Declared declared : declaration.declared()) {
            if (declared.state() == Declared.State.BUILDING) {
                progress.withArrayProperty("builds")
                        .add(name(declared).put("documentsDone", Builds.documentsDone(view, kind, declared)));
            } else if (declared.state() == Declared.State.FAILED) {
                progress.withArrayProperty("failures").add(showFailure(declared));
            }
        }
        return progress;
    }

    private static ObjectNode name(Declared declared) {
        return declared.uniqueName() == null
                ? Json.object().set("index", Json.strings(declared.fields()))
                : Json.object().put("unique", declared.uniqueName());
    }

    private static ObjectNode showFailure(Declared declared) {
        ObjectNode failure = name(declared);
        ArrayNode documents = failure.putArray("documents");
        declared.faults()
                .forEach(
                        fault -> documents.addObject().put("path", fault.path()).put("detail", fault.detail()));
        return failure;
    }
}
