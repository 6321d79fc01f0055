package dev.padron.identity.users;

import dev.padron.admin.settings.Settings;
import dev.padron.documents.Document;
import dev.padron.documents.DocumentPath;
import dev.padron.documents.WriteTransaction;
import dev.padron.documents.index.Index;
import dev.padron.documents.index.Reindexing;
import dev.padron.documents.records.RecordRange;
import dev.padron.documents.upgrade.Migration;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Migrates stored users from format 1 to format 2. No profile is rewritten, so ETags don't change. */
public final class UserStoreMigrations {
    public static final Migration NORMALIZE_LOGINS =
            Migration.ofEachDocument("normalise logins", 2, Users.KIND_NAME, UserStoreMigrations::normalizeLogins);

    public static final Migration INDEX_CREATION_TIMES = Migration.ofEachDocument(
            "index creation times", 2, Users.KIND_NAME, UserStoreMigrations::indexCreationTime);

    public static final Migration ESTIMATE_LOCK_STARTS =
            ofPagesOfUsers("record when locks began", UserStoreMigrations::estimateLockStarts);

    public static final Migration COUNT_USERS =
            Migration.ofEachBatch("count users", 2, Users.KIND_NAME, UserStoreMigrations::countUsers);

    public static final Migration COUNT_DELETIONS =
            new Migration("count deleted users", 2, UserStoreMigrations::countDeletions);

    private static final int TOMBSTONES_PER_STEP = 1_024;
    private static final int USERS_PER_STEP = 512;

    private UserStoreMigrations() {}

    /** All unique index entries of format 1 are kept, so every user can still log in with their own spelling. */
    private static void normalizeLogins(WriteTransaction tx, Document profile) {
        Reindexing reindexing = new Reindexing(tx, Users.KIND, profile);
        reindexing.claimFreeAliases(Users.LOGINS);
        reindexing.replaceEntries(
                new Index(UserIndexes.WORDS.name(), UserIndexes.WORDS.fields(), UserIndexes.WORDS::valuesAsWritten),
                UserIndexes.WORD_ENTRIES);
    }

    private static void indexCreationTime(WriteTransaction tx, Document profile) {
        new Reindexing(tx, Users.KIND, profile).addEntries(UserIndexes.CREATED_AT_ENTRIES);
    }

    /** A migration to format 2 that visits the users in order, a page at a time, without reading their profiles. */
    public static Migration ofPagesOfUsers(String name, BiConsumer<WriteTransaction, List<DocumentPath>> change) {
        return new Migration(name, 2, (tx, position) -> {
            List<DocumentPath> users = tx.pathsOf(
                            Users.KIND_NAME, position == null ? null : DocumentPath.parse(position))
                    .limit(USERS_PER_STEP)
                    .toList();
            if (users.isEmpty()) {
                return null;
            }
            change.accept(tx, users);
            return users.getLast().toString();
        });
    }

    private static void estimateLockStarts(WriteTransaction tx, List<DocumentPath> users) {
        List<@Nullable LoginRecord> logins =
                tx.getEach(users.stream().map(LoginRecord::key).toList());
        Settings.Lockout settings = Settings.in(tx).lockout();
        for (int index = 0; index < users.size(); index++) {
            LoginRecord login = logins.get(index);
            if (login != null && login.lockout().until() != null) {
                LoginRecord.Lockout dated = login.lockout().withEstimatedStart(tx.now(), settings);
                tx.put(LoginRecord.key(users.get(index)), login.withLockStart(dated.since()));
            }
        }
    }

    private static void countUsers(WriteTransaction tx, List<Document> profiles) {
        tx.prefetch(
                List.of(),
                profiles.stream()
                        .map(profile -> LoginRecord.key(profile.path()))
                        .toList());
        for (Document profile : profiles) {
            UserCounts.countCreation(
                    tx, profile.created(), Users.loginRecord(tx, profile.path()).activity());
        }
    }

    /** When these users were created is not known. */
    private static @Nullable String countDeletions(WriteTransaction tx, @Nullable String position) {
        List<RecordRange.Item<Users.Tombstone>> tombstones = tx.list(
                        Users.TOMBSTONES.all().after(position))
                .limit(TOMBSTONES_PER_STEP)
                .toList();
        for (RecordRange.Item<Users.Tombstone> tombstone : tombstones) {
            tx.count(UserCounts.deleted(UserCounts.dateOf(tombstone.value().deletedAt())), 1);
        }
        return tombstones.isEmpty() ? null : tombstones.getLast().id();
    }
}
