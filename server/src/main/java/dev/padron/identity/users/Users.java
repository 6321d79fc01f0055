package dev.padron.identity.users;

import dev.padron.crypto.Digests;
import dev.padron.documents.Document;
import dev.padron.documents.DocumentPath;
import dev.padron.documents.Kind;
import dev.padron.documents.ReadTransaction;
import dev.padron.documents.WriteTransaction;
import dev.padron.documents.feed.EventType;
import dev.padron.documents.index.ChangedFields;
import dev.padron.documents.index.UniqueFieldLookup;
import dev.padron.documents.index.UniqueIndex;
import dev.padron.documents.jobs.DeadlineQueue;
import dev.padron.documents.kinds.KindDeclaration;
import dev.padron.documents.records.RecordKey;
import dev.padron.documents.records.RecordType;
import dev.padron.documents.statistics.Statistics;
import dev.padron.identity.invitations.Invitations;
import dev.padron.identity.roles.UserRoles;
import dev.padron.identity.users.addresses.Address;
import dev.padron.identity.users.addresses.AddressChanges;
import dev.padron.identity.users.addresses.AddressType;
import dev.padron.problem.ErrorCode;
import dev.padron.problem.Problem;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** Creates, finds, changes and deletes users. */
public final class Users {
    enum UserEventType implements EventType {
        UNLOCKED
    }

    public static final String KIND_NAME = "users";
    public static final UniqueIndex LOGINS = new UniqueIndex(
            KIND_NAME, "login", ProfileRules.LOGIN_FIELDS, ProfileRules::logins, ProfileRules::loginAliases);
    public static final UniqueIndex IDENTITIES =
            new UniqueIndex(KIND_NAME, "identity", ProfileRules.IDENTITY_FIELDS, ProfileRules::identities);
    public static final Kind KIND =
            new Kind(KIND_NAME, List.of(LOGINS, IDENTITIES), UserIndexes.ALL, _ -> {}, null, true);

    public static final Set<String> BUILT_IN_LOOKUPS = Set.of("userName", "email", "phone", "identity");

    /**
     * All users, each queued at or before the time of their last activity. Logins don't update the entry; retention
     * does when it is due.
     */
    public static final DeadlineQueue BY_ACTIVITY = new DeadlineQueue("users-by-activity");

    /** The users whose sessions were all ended. Each stays queued until the data of those sessions is deleted. */
    public static final DeadlineQueue WITH_ENDED_SESSIONS = new DeadlineQueue("users-ended");

    /** Prevents the reuse of a deleted user's id, for example by an import. Its key is a digest of the id. */
    public record Tombstone(Instant deletedAt) {}

    public static final RecordType<Tombstone> TOMBSTONES =
            RecordType.json("deleted-user", RecordType.Usage.ORDINARY, Tombstone.class);

    private Users() {}

    public static DocumentPath path(String id) {
        return DocumentPath.root(KIND_NAME, id);
    }

    public static boolean isUser(DocumentPath path) {
        return path.isRoot() && path.kind().equals(KIND_NAME);
    }

    public static Document create(
            WriteTransaction tx, DocumentPath path, ObjectNode profile, Instant created, LoginRecord login) {
        RecordKey<Tombstone> tombstone = tombstoneKey(path);
        tx.prefetch(List.of(path), List.of(tombstone, Statistics.GENERATION));
        // The id "by" would collide with the lookup route /v1/users/by/….
        if (tx.get(path) != null || path.id().equals("by")) {
            throw new Problem(ErrorCode.TAKEN, "id is already taken");
        }
        if (tx.get(tombstone) != null) {
            throw new Problem(ErrorCode.TAKEN, "id belonged to a user who was deleted");
        }
        Document stored = tx.put(path, profile, null, created);
        tx.put(LoginRecord.key(path), login);
        tx.enqueue(BY_ACTIVITY.entry(created, path));
        UserCounts.countCreation(tx, created, login.activity());
        return stored;
    }

    public static Document profile(ReadTransaction tx, DocumentPath user) {
        Document profile = tx.get(user);
        if (profile == null) {
            throw noSuchUser();
        }
        return profile;
    }

    /** Returns the user's login record, or throws "not found". This is the cheapest way to check that a user exists. */
    public static LoginRecord loginRecord(ReadTransaction tx, DocumentPath user) {
        LoginRecord login = tx.get(LoginRecord.key(user));
        if (login == null) {
            throw noSuchUser();
        }
        return login;
    }

    public static void requireEnabled(ReadTransaction tx, LoginRecord login) {
        if (!login.isEnabledAt(tx.now())) {
            throw new Problem(ErrorCode.DISABLED, "the user is disabled");
        }
    }

    /** Finds a user by user name, email or verified phone number, or returns null. */
    public static @Nullable DocumentPath findByLogin(ReadTransaction tx, String login) {
        return LoginNames.findOwner(LoginNames.fold("login", login), spelling -> tx.find(LOGINS, spelling));
    }

    /**
     * Finds a profile by {@code userName}, {@code email}, {@code phone}, {@code identity} or a declared lookup, or
     * returns null.
     */
    public static @Nullable Document find(ReadTransaction tx, String lookup, String value) {
        if (!BUILT_IN_LOOKUPS.contains(lookup)) {
            KindDeclaration.Unique unique = tx.declaration(KIND_NAME)
                    .unique(lookup)
                    .orElseThrow(() -> Problem.invalid(
                            "the lookup must be userName, email, phone, identity, or one declared on the kind users"));
            return UniqueFieldLookup.find(tx, unique, value);
        }
        if (lookup.equals("identity")) {
            DocumentPath user = tx.findWithRoot(IDENTITIES, value);
            return user == null ? null : profile(tx, user);
        }
        String login = LoginNames.fold(lookup, value);
        DocumentPath user = LoginNames.findOwner(login, spelling -> tx.findWithRoot(LOGINS, spelling));
        Document profile = user == null ? null : profile(tx, user);
        return profile != null && hasLoginInField(profile.body(), lookup, login) ? profile : null;
    }

    public static Document replace(WriteTransaction tx, DocumentPath user, ObjectNode sent) {
        return replace(tx, user, profile(tx, user).body(), sent);
    }

    /** @param before the stored profile */
    public static Document replace(WriteTransaction tx, DocumentPath user, ObjectNode before, ObjectNode sent) {
        ObjectNode profile = ProfileRules.validate(user.id(), sent.deepCopy());
        ChangedFields changed = ChangedFields.between(before, profile);
        boolean changesLogins = changed.mayAffect(LOGINS.fields()) || changed.mayAffect(IDENTITIES.fields());
        if (changesLogins) {
            ProfileRules.unverifyReplacements(before, profile);
        }
        AddedFieldValidator.check(before, profile, changed);
        if (changesLogins) {
            // A user may have no login left, if someone else verified their only email. That profile must stay
            // editable.
            if (ProfileRules.hasLogin(before)) {
                ProfileRules.requireLogin(profile);
            }
            AddressChanges.recordChanges(tx, user, before, profile);
        }
        return tx.put(user, profile);
    }

    /**
     * Stores a profile without validation, keeping its verified flags. Tokens sent to a removed address stop working.
     */
    public static Document store(WriteTransaction tx, DocumentPath user, ObjectNode profile) {
        AddressChanges.recordChanges(tx, user, profile(tx, user).body(), profile);
        return tx.put(user, profile);
    }

    /** Restarts the user's retention period, which cancels an announced deletion. */
    public static void recordActivity(WriteTransaction tx, DocumentPath user) {
        LoginRecord login = loginRecord(tx, user);
        if (login.activity().lastActive().isBefore(tx.now())) {
            storeActivity(tx, user, login, login.activeAt(tx.now()));
        }
    }

    /** Stores a login record whose activity has changed, and counts the user as active on that day. */
    public static void storeActivity(WriteTransaction tx, DocumentPath user, LoginRecord before, LoginRecord after) {
        tx.put(LoginRecord.key(user), after);
        UserCounts.countActivity(tx, user, before.activity(), after.activity());
    }

    /** Queues the user's ended sessions for deletion. Call it with every change of the session epoch. */
    public static void scheduleSessionCleanup(WriteTransaction tx, DocumentPath user) {
        tx.enqueue(WITH_ENDED_SESSIONS.entry(Instant.EPOCH, user));
    }

    /** For a staging copy of the store, in which no real password or second factor may work. */
    static void dropCredentials(WriteTransaction tx, DocumentPath user) {
        tx.put(
                LoginRecord.key(user),
                loginRecord(tx, user).withNewPassword(null).withSecondFactor(false));
    }

    public static void unlock(WriteTransaction tx, DocumentPath user) {
        tx.put(LoginRecord.key(user), loginRecord(tx, user).unlocked());
        tx.publish(UserEventType.UNLOCKED, user);
    }

    /** Deletes the user, frees their logins, and erases everything that they own. */
    public static void delete(WriteTransaction tx, DocumentPath user) {
        tx.dequeue(BY_ACTIVITY.entry(profile(tx, user).created(), user));
        UserRoles.removeFromIndex(tx, user);
        Invitations.eraseFor(tx, user);
        tx.delete(LoginRecord.key(user));
        tx.put(tombstoneKey(user), new Tombstone(tx.now()));
        tx.erase(user);
        UserCounts.countDeletion(tx);
    }

    public static boolean wasDeleted(ReadTransaction tx, DocumentPath user) {
        return tx.get(tombstoneKey(user)) != null;
    }

    public static Problem noSuchUser() {
        return Problem.notFound("there is no such user");
    }

    /** All logins share one unique index, so only the profile shows which field a login belongs to. */
    private static boolean hasLoginInField(ObjectNode profile, String lookup, String login) {
        if (lookup.equals("userName")) {
            return ProfileRules.hasUserName(profile, login);
        }
        return Address.of(profile, lookup.equals("email") ? AddressType.EMAIL : AddressType.PHONE).stream()
                .anyMatch(address -> address.isLogin() && address.isSameAs(login));
    }

    public static RecordKey<Tombstone> tombstoneKey(DocumentPath user) {
        return TOMBSTONES.at(Digests.fingerprint(user.id()));
    }
}
