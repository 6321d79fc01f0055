package dev.padron.rest;

import dev.padron.audit.Act;
import dev.padron.audit.Trail;
import dev.padron.documents.Change;
import dev.padron.documents.DocumentPath;
import dev.padron.documents.Edit;
import dev.padron.documents.Witness;
import dev.padron.keys.ApiKey;
import dev.padron.keys.Scope;
import dev.padron.organizations.Organizations;
import dev.padron.problem.Problem;
import dev.padron.users.Users;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Turns one call into entries of the audit trail, as its route's {@link Auditing} says. */
record Auditor(Auditing auditing, Call call) implements Witness {
    private static final Logger LOG = LoggerFactory.getLogger(Auditor.class);

    /** Past this, an organisation has one entry for all its members, so that the trail can't overfill a commit. */
    private static final int MAX_ITEMISED_CHANGES = 2_000;

    /** Runs the call's handler. A streamed answer hasn't begun when this returns. */
    Response run() {
        call.access().showWritesTo(this);
        Response response = call.route().handler().apply(call);
        if (auditing == Auditing.READING) {
            addAlone();
        } else if (auditing == Auditing.EMERGENCY) {
            addIfPossible();
        }
        return response;
    }

    @Override
    public void see(Edit edit, List<Change> changes) {
        switch (auditing) {
            case CHANGES -> addChanges(edit, changes);
            case PRIVILEGED_CHANGES -> {
                if (isPrivileged()) {
                    addChanges(edit, changes);
                }
            }
            case IMPERSONATION -> {
                String user = call.optionalBody().optionalText("userId");
                if (user != null) {
                    add(edit, Users.path(user).toString(), List.of());
                }
            }
            case BULK ->
                add(
                        edit,
                        Act.WHOLE_STORE,
                        changes.stream().map(Change::type).distinct().toList());
            case NEVER, READING, EMERGENCY -> {}
        }
    }

    private void addIfPossible() {
        LOG.warn("The key {} called {}", call.key().id(), call.route().name());
        try {
            addAlone();
        } catch (Problem outage) {
            LOG.warn("The audit trail could not take that: {}", outage.code().title());
        }
    }

    private void addAlone() {
        String target = Objects.requireNonNullElse(userInUrl(), Act.WHOLE_STORE);
        List<String> changes = call.queryFlag("credentials") ? List.of("credentials-exported") : List.of();
        // Through another access, so that the answer carries no token of a write.
        call.access().strong().write(edit -> add(edit, target, changes));
    }

    private void addChanges(Edit edit, List<Change> changes) {
        boolean isDocumentRoute = call.route().scopes().contains(Scope.DOCUMENTS_WRITE);
        Map<String, Set<String>> typesByTarget = new LinkedHashMap<>();
        for (Change change : changes) {
            if (!isOrdinaryDocument(change) && (!isDocumentRoute || isPrivileged() || !isProfileEdit(change))) {
                String target = changes.size() > MAX_ITEMISED_CHANGES
                        ? change.path().replaceFirst("/members/.*", "")
                        : change.path();
                typesByTarget
                        .computeIfAbsent(target, _ -> new LinkedHashSet<>())
                        .add(change.type());
            }
        }
        if (typesByTarget.isEmpty() && !isDocumentRoute) {
            add(edit, Objects.requireNonNullElse(userInUrl(), Act.WHOLE_STORE), List.of());
        }
        typesByTarget.forEach((target, types) -> add(edit, target, List.copyOf(types)));
    }

    /** Behind the call stands a person, or a key that could make a user with roles or a chosen hash. */
    private boolean isPrivileged() {
        return call.access().author().actor() != null
                || call.key().has(Scope.ROLES)
                || call.key().has(Scope.IMPORT);
    }

    private static boolean isOrdinaryDocument(Change change) {
        return switch (change.type()) {
            case "created", "updated", "deleted" -> {
                DocumentPath path = DocumentPath.parse(change.path());
                yield !Users.isUser(path) && !Organizations.isOrganization(path);
            }
            default -> false;
        };
    }

    private static boolean isProfileEdit(Change change) {
        return change.type().equals("updated") && change.kind().equals(Users.KIND_NAME);
    }

    /** Asked only of a call that succeeded, so this is an id, and not a login sent by mistake. */
    private @Nullable String userInUrl() {
        return call.route().template().toLowerCase(Locale.ROOT).contains("/users/{id}")
                ? Users.path(call.param("id")).toString()
                : null;
    }

    private void add(Edit edit, String target, List<String> changes) {
        ApiKey key = call.key();
        Trail.add(
                edit,
                new Act(
                        key.id(),
                        key.name(),
                        call.access().author().actor(),
                        call.route().name(),
                        target,
                        changes));
    }
}
