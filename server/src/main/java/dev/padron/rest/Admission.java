package dev.padron.rest;

import dev.padron.documents.Access;
import dev.padron.documents.Author;
import dev.padron.documents.Names;
import dev.padron.keys.ApiKey;
import dev.padron.keys.ApiKeys;
import dev.padron.keys.Scope;
import dev.padron.problem.Code;
import dev.padron.problem.Problem;
import dev.padron.storage.Consistency;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Checks a routed request's key, scope and size, which makes it a call. */
final class Admission {
    private static final String BEARER = "Bearer ";

    /** Their routes are short, and have no effect but through the call's access, so one can be run again. */
    private static final Set<Scope> REPEATABLE =
            EnumSet.of(Scope.AUTHORIZE, Scope.SESSIONS, Scope.USERS_READ, Scope.DOCUMENTS_READ);

    private Admission() {}

    /** Whether the call may begin on the keys and settings that this node saw last, and be checked on its way. */
    static boolean mayPresume(Request request, Route route) {
        return !route.isOpen()
                && request.header("Authorization") != null
                && REPEATABLE.containsAll(route.scopes())
                && !Freshness.wanted(request, route).eventual();
    }

    /** @param batchKey for a call inside a batch, which was authenticated as a whole */
    static Call admit(Request request, Route route, Routes.Match match, Access access, @Nullable ApiKey batchKey) {
        Consistency consistency = Freshness.wanted(request, route);
        if (route.isOpen()) {
            return new Call(request, route, match, null, access.as(Author.SYSTEM, consistency));
        }
        ApiKey key = batchKey == null ? authenticate(request, access) : batchKey;
        route.requireScope(key);
        if (request.body() instanceof Request.Body.Bytes(byte[] body) && body.length > route.maxBodyBytes()) {
            throw Problem.tooLarge("the body may be up to " + (route.maxBodyBytes() >> 20) + " MiB");
        }
        String actor = request.header("Actor");
        Author author = new Author(key.id(), actor == null ? null : Names.requireText("Actor", actor));
        return new Call(request, route, match, key, access.as(author, consistency));
    }

    private static ApiKey authenticate(Request request, Access access) {
        String header = request.header("Authorization");
        if (header == null || !header.regionMatches(true, 0, BEARER, 0, BEARER.length())) {
            throw new Problem(Code.UNAUTHENTICATED, "send the header Authorization: Bearer KEY");
        }
        String secret = header.substring(BEARER.length()).strip();
        ApiKey key;
        try {
            // Even for an eventual read, so that no header buys a revoked key more time.
            key = ApiKeys.authenticate(access, secret);
        } catch (Problem outage) {
            // With no primary, a standby may admit a key. It can't refuse one, which may be newer than it is.
            key = ApiKeys.authenticate(access.database().access(Consistency.EVENTUAL), secret);
            if (key == null) {
                throw outage;
            }
        }
        if (key == null) {
            throw new Problem(Code.UNAUTHENTICATED, "the API key is unknown or was revoked");
        }
        return key;
    }
}
