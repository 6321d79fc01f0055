package dev.padron.rest;

import static java.util.Map.entry;

import dev.padron.keys.Scope;
import java.util.Map;
import java.util.Set;

/**
 * How a route's calls enter the audit trail. It follows from the table of routes, and errs towards recording: a new
 * route that writes, or that only an admin or an exporter may read, is recorded until it is excused here.
 */
public enum Auditing {
    NEVER,
    /** In the call's own commit, with an entry for each thing that it changed. */
    CHANGES,
    /** Like {@link #CHANGES}, but not the sign-ups and profile edits of a service at its everyday work. */
    PRIVILEGED_CHANGES,
    /** Only a session that is opened for a user, with no password. */
    IMPERSONATION,
    /** One entry in each commit, however much that holds. */
    BULK,
    /** In a commit of its own, before anything is sent. If that fails, so does the call. */
    READING,
    /** In the log, and in the trail too if the store takes writes: this is the switch for when it doesn't. */
    EMERGENCY;

    private static final Map<String, Auditing> EXCEPTIONS = Map.ofEntries(
            entry("POST /v1/authorize", NEVER),
            entry("POST /v1/sessions/check", NEVER),
            entry("POST /v1/sessions/update", NEVER),
            entry("POST /v1/sessions/revoke", NEVER),
            entry("POST /v1/users/{id}/security-questions/verify", NEVER),
            entry("POST /v1/counters/{name}", NEVER),
            entry("DELETE /v1/counters/{name}", NEVER),
            entry("POST /v1/batch", NEVER),
            entry("GET /v1/audit", NEVER),
            entry("GET /v1/keys", NEVER),
            entry("GET /v1/keys/{id}", NEVER),
            entry("GET /v1/settings", NEVER),
            entry("GET /v1/retention/preview", NEVER),
            entry("POST /v1/users", PRIVILEGED_CHANGES),
            entry("PUT /v1/users/{id}", PRIVILEGED_CHANGES),
            entry("PATCH /v1/users/{id}", PRIVILEGED_CHANGES),
            entry("POST /v1/sessions", IMPERSONATION),
            entry("POST /v1/import", BULK),
            entry("POST /v1/verify", READING),
            entry("PUT /v1/status/degraded", EMERGENCY));

    private static final Set<Scope> BULK_READERS = Set.of(Scope.ADMIN, Scope.EXPORT);

    static Auditing of(Route route) {
        Auditing usual = !route.method().equals("GET")
                ? CHANGES
                : !route.isOpen() && BULK_READERS.containsAll(route.scopes()) ? READING : NEVER;
        return EXCEPTIONS.getOrDefault(route.name(), usual);
    }
}
