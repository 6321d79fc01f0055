package dev.padron.identity.authentication.identities;

import dev.padron.documents.Document;
import dev.padron.documents.DocumentPath;
import dev.padron.documents.ReadTransaction;
import dev.padron.documents.WriteTransaction;
import dev.padron.documents.feed.EventType;
import dev.padron.identity.ownership.CredentialType;
import dev.padron.identity.ownership.UserCredentials;
import dev.padron.identity.users.Users;
import dev.padron.json.JsonFields;
import dev.padron.operation.ApiKey;
import dev.padron.operation.Scope;
import dev.padron.problem.Problem;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Links outside identities to users, and unlinks them. They are stored in the profile's {@code identities}. */
public final class Identities implements CredentialType {
    enum IdentityEventType implements EventType {
        IDENTITY_LINKED,
        IDENTITY_UNLINKED
    }

    public static final CredentialType CREDENTIALS = new Identities();
    static final String FIELD = "identities";

    private Identities() {}

    @Override
    public boolean canLogIn(ReadTransaction tx, DocumentPath user) {
        return anyIn(Users.profile(tx, user).body());
    }

    @Override
    public void revokeAll(WriteTransaction tx, DocumentPath user) {
        unlink(tx, user, _ -> true);
    }

    /** Returns false if it was linked already. Fails as taken if another user has it. */
    public static boolean link(WriteTransaction tx, DocumentPath user, OutsideIdentity identity) {
        ObjectNode profile = Users.profile(tx, user).body();
        if (!identity.addTo(profile)) {
            return false;
        }
        Users.store(tx, user, profile);
        tx.publish(IdentityEventType.IDENTITY_LINKED, user);
        return true;
    }

    /** Returns false if no entry matched. */
    static boolean unlink(WriteTransaction tx, DocumentPath user, Predicate<JsonNode> entries) {
        ObjectNode profile = Users.profile(tx, user).body();
        if (profile.path(FIELD).valueStream().noneMatch(entries)) {
            return false;
        }
        profile.withArrayProperty(FIELD).removeIf(entries);
        Users.store(tx, user, profile);
        tx.publish(IdentityEventType.IDENTITY_UNLINKED, user);
        return true;
    }

    static List<OutsideIdentity> of(ObjectNode profile) {
        return JsonFields.of(profile).objects(FIELD).stream()
                .map(entry -> new OutsideIdentity(entry.text("provider"), entry.text("subject")))
                .toList();
    }

    /** Replaces a profile for a caller. A change to its identities must pass the rules of linking and unlinking. */
    public static Document replaceProfile(WriteTransaction tx, ApiKey key, DocumentPath user, ObjectNode profile) {
        ObjectNode old = Users.profile(tx, user).body();
        Set<String> before = indexValues(old);
        Set<String> after = indexValues(profile);
        if (before.equals(after)) {
            return Users.replace(tx, user, old, profile);
        }
        key.require(Scope.IDENTITIES, "change identities");
        Document stored = Users.replace(tx, user, old, profile);
        if (!UserCredentials.canLogIn(tx, user)) {
            throw Problem.conflict("identities holds the user's last way to log in; to remove it anyway, use"
                    + " DELETE /v1/users/{id}/identities/{provider}/{subject}?force=true");
        }
        if (!before.containsAll(after)) {
            tx.publish(IdentityEventType.IDENTITY_LINKED, user);
        }
        if (!after.containsAll(before)) {
            tx.publish(IdentityEventType.IDENTITY_UNLINKED, user);
        }
        return stored;
    }

    public static boolean anyIn(ObjectNode profile) {
        return !profile.path(FIELD).isEmpty();
    }

    private static Set<String> indexValues(ObjectNode profile) {
        return Users.IDENTITIES.values().apply(profile).keySet();
    }
}
