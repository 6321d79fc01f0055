package dev.padron.rest.documents;

import dev.padron.documents.Document;
import dev.padron.documents.DocumentPath;
import dev.padron.documents.Edit;
import dev.padron.documents.GroupVersion;
import dev.padron.documents.Moves;
import dev.padron.json.Fields;
import dev.padron.json.JsonPatch;
import dev.padron.json.MergePatch;
import dev.padron.json.Patch;
import dev.padron.json.Span;
import dev.padron.problem.Problem;
import dev.padron.rest.Preconditions;
import dev.padron.rest.Response;
import java.time.Instant;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** One step of a transaction. */
record Operation(
        Action action,
        DocumentPath path,
        @Nullable String ifMatch,
        @Nullable String ifNoneMatch,
        @Nullable Span timeToLive) {
    sealed interface Action {}

    record Put(ObjectNode body) implements Action {}

    record Amend(Patch patch) implements Action {}

    record Delete() implements Action {}

    record Move(DocumentPath to) implements Action {}

    record Check() implements Action {}

    static Operation read(Fields fields) {
        Action action = switch (fields.text("op")) {
            case "put" -> new Put(only(fields, "body", "ttl").object("body").json());
            case "patch" ->
                new Amend(
                        only(fields, "body", "ttl").value("body").isArray()
                                ? new JsonPatch(fields.value("body"))
                                : new MergePatch(fields.object("body").json()));
            case "delete" -> only(fields, new Delete());
            case "move" -> new Move(DocumentPath.parse(only(fields, "to").text("to")));
            case "check" -> only(fields, new Check());
            default -> throw fields.invalid("op", "must be put, patch, delete, move or check");
        };
        if (action instanceof Check && !fields.has("ifMatch") && !fields.has("ifNoneMatch")) {
            throw Problem.invalid("a check needs ifMatch or ifNoneMatch");
        }
        return new Operation(
                action,
                DocumentPath.parse(fields.text("path")),
                fields.optionalText("ifMatch"),
                fields.optionalText("ifNoneMatch"),
                fields.optionalSpan("ttl"));
    }

    Stream<DocumentPath> groups() {
        return action instanceof Move(DocumentPath to) ? Stream.of(path.group(), to.group()) : Stream.of(path.group());
    }

    /** An {@code ifMatch} may be a document's version or a tree's. */
    void requirePreconditions(Edit edit, GuardedDocuments documents) {
        DocumentPath target = action instanceof Check
                ? Moves.follow(edit, documents.requireReadable(path))
                : documents.writable(edit, path);
        boolean treeMatches = ifMatch != null
                && Preconditions.tags(ifMatch).stream()
                        .anyMatch(tag -> GroupVersion.isOne(tag) && GroupVersion.stillHolds(edit, target.group(), tag));
        Document present = edit.get(target);
        Preconditions.check(
                treeMatches ? null : ifMatch, ifNoneMatch, present == null ? null : Response.tagOf(present));
    }

    int bytesToPatch(Edit edit) {
        Document present = action instanceof Amend ? edit.get(Moves.follow(edit, path)) : null;
        return present == null ? 0 : present.json().length;
    }

    /** Returns the path whose state the caller is told of. */
    DocumentPath apply(Edit edit, GuardedDocuments documents) {
        DocumentPath target = Moves.follow(edit, path);
        Instant expiresAt = timeToLive == null ? null : timeToLive.after(edit.now());
        switch (action) {
            case Put(ObjectNode body) -> documents.put(edit, target, body, expiresAt);
            case Amend(Patch patch) -> documents.patch(edit, target, patch, expiresAt);
            case Delete _ -> documents.delete(edit, target);
            case Move(DocumentPath to) -> documents.move(edit, target, to);
            case Check _ -> {}
        }
        return Moves.follow(edit, target);
    }

    private static Fields only(Fields fields, String... own) {
        return fields.only(Stream.concat(Stream.of("op", "path", "ifMatch", "ifNoneMatch"), Stream.of(own))
                .toArray(String[]::new));
    }

    private static Action only(Fields fields, Action action) {
        only(fields);
        return action;
    }
}
