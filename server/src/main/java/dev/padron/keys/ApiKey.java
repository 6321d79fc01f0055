package dev.padron.keys;

import dev.padron.problem.Problem;
import java.time.Instant;
import java.util.Set;

/** What is known of a key. The key itself isn't: it is stored under its digest. */
public record ApiKey(String id, String name, Set<Scope> scopes, Instant createdAt) {
    public boolean has(Scope scope) {
        return scopes.contains(scope) || scopes.contains(Scope.ADMIN);
    }

    /** @param act what the scope is needed for: "set a password" */
    public void require(Scope scope, String act) {
        if (!has(scope)) {
            throw Problem.forbidden("this key needs the scope " + scope + " to " + act);
        }
    }
}
