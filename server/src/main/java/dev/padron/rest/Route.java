package dev.padron.rest;

import dev.padron.documents.Document;
import dev.padron.keys.ApiKey;
import dev.padron.keys.Scope;
import dev.padron.problem.Problem;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * One line of the API.
 *
 * @param template such as {@code /v1/users/{id}}; a last step of {@code {path*}} takes all that remain
 * @param scopes a key needs any one of these; with none, the route needs no key
 */
public record Route(
        String method, String template, Set<Scope> scopes, Function<Call, Response> handler, int maxBodyBytes) {
    /** A document's mebibyte, and room for what a create sends beside it. */
    public static final int USUAL_BODY_BYTES = Document.MAX_BYTES + (16 << 10);

    /** For calls that carry many documents. */
    public static final int LARGE_BODY_BYTES = 10 << 20;

    /** Such as {@code GET /v1/users/{id}}. */
    public String name() {
        return method + " " + template;
    }

    public boolean isOpen() {
        return scopes.isEmpty();
    }

    void requireScope(ApiKey key) {
        for (Scope scope : scopes) {
            if (key.has(scope)) {
                return;
            }
        }
        String names = scopes.stream().map(Scope::toString).collect(Collectors.joining(" or "));
        throw Problem.forbidden("this key needs the scope " + names + " to " + name());
    }
}
