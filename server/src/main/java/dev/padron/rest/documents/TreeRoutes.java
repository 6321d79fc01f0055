package dev.padron.rest.documents;

import dev.padron.documents.Document;
import dev.padron.documents.DocumentPath;
import dev.padron.documents.GroupVersion;
import dev.padron.documents.History;
import dev.padron.documents.Moves;
import dev.padron.json.Json;
import dev.padron.keys.Scope;
import dev.padron.problem.Problem;
import dev.padron.rest.Call;
import dev.padron.rest.Pages;
import dev.padron.rest.Preconditions;
import dev.padron.rest.Response;
import dev.padron.rest.Routes;
import java.util.List;
import java.util.Objects;
import tools.jackson.databind.node.ObjectNode;

/** A document in its surroundings: with its descendants, or with its past. */
public final class TreeRoutes {
    private TreeRoutes() {}

    public static void addTo(Routes routes) {
        routes.get("/v1/tree/{path*}", Scope.DOCUMENTS_READ, TreeRoutes::tree);
        routes.get("/v1/history/{path*}", Scope.DOCUMENTS_READ, TreeRoutes::history);
    }

    public static ObjectNode show(Document document) {
        ObjectNode item =
                Json.object().put("path", document.path().toString()).put("version", Response.tagOf(document));
        if (document.expiresAt() != null) {
            item.put("expiresAt", document.expiresAt().toString());
        }
        return item.set("body", Json.verbatim(document.json()));
    }

    public static ObjectNode show(History.Past past) {
        Document document = past.document();
        return show(document)
                .put("time", document.updated().toString())
                .put("until", past.until().toString())
                .put("key", document.author().key())
                .put("actor", document.author().actor());
    }

    private static Response tree(Call call) {
        GuardedDocuments documents = new GuardedDocuments(call.key());
        DocumentPath askedFor = documents.requireReadable(DocumentPath.of(call.remainingSteps()));
        List<String> knownTags = Preconditions.tags(Objects.requireNonNullElse(call.header("If-None-Match"), ""));
        return call.access().snapshot(view -> {
            DocumentPath path = Moves.follow(view, askedFor);
            for (String known : knownTags) {
                if (GroupVersion.stillHolds(view, path.group(), known)) {
                    return Response.empty(304).tag(known);
                }
            }
            List<Document> tree = documents.tree(view, path);
            if (tree.isEmpty()) {
                throw Problem.notFound("there is nothing at or beneath " + askedFor);
            }
            return Response.page(tree.stream().map(TreeRoutes::show).toList(), null)
                    .tag(GroupVersion.of(view, path.group(), tree));
        });
    }

    private static Response history(Call call) {
        DocumentPath path = new GuardedDocuments(call.key()).requireReadable(DocumentPath.of(call.remainingSteps()));
        return call.access()
                .snapshot(view -> Pages.of(
                        call, History.of(view, path, Pages.position(call)), History::cursorAfter, TreeRoutes::show));
    }
}
