package dev.padron.documents;

import dev.padron.capacity.MemoryReservation;
import dev.padron.capacity.NonBlocking;
import dev.padron.documents.records.RecordKey;
import dev.padron.storage.CommitVersions;
import dev.padron.storage.Consistency;
import dev.padron.storage.transaction.AssumedVersion;
import dev.padron.storage.transaction.DurabilityBarrier;
import dev.padron.storage.transaction.Store;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One call's access to the database: who is writing, and how fresh its reads must be. It belongs to one thread. The
 * work given to it may run more than once, so that work must have no side effects.
 */
public final class DatabaseContext {
    private final Database database;
    private final WriteAuthor author;
    private final Consistency consistency;
    private final AssumedVersion assumption;
    private final DurabilityBarrier barrier;
    private long configurationVersion;
    private long lastCommitVersion = CommitVersions.ABSENT;
    private PreCommitHook hook = PreCommitHook.NONE;

    private record Attempt<T extends @Nullable Object>(WriteTransaction tx, T result) {}

    DatabaseContext(
            Database database,
            WriteAuthor author,
            Consistency consistency,
            long configurationVersion,
            AssumedVersion assumption,
            DurabilityBarrier barrier) {
        this.barrier = barrier;
        this.database = database;
        this.author = author;
        this.consistency = consistency;
        this.configurationVersion = configurationVersion;
        this.assumption = assumption;
    }

    /** A context for work that began when this one did, and so may rely on the same configuration. */
    public DatabaseContext as(WriteAuthor caller, Consistency freshness) {
        return as(caller, freshness, barrier);
    }

    /** The same for a call with a response of its own, which must wait at that barrier. */
    public DatabaseContext as(WriteAuthor caller, Consistency freshness, DurabilityBarrier responseBarrier) {
        boolean freshEnough = !consistency.eventual() || consistency.equals(freshness);
        long version = freshEnough ? configurationVersion : CommitVersions.UNKNOWN;
        DatabaseContext context =
                new DatabaseContext(database, caller, freshness, version, assumption, responseBarrier);
        context.hook = hook;
        return context;
    }

    /** Applies from now on to this context, and to those made from it. */
    public void setPreCommitHook(PreCommitHook newHook) {
        hook = newHook;
    }

    /** For Padron's own bookkeeping within a call. It isn't audited, and the call's response waits for its writes. */
    public DatabaseContext asSystem() {
        DatabaseContext context = as(WriteAuthor.SYSTEM, Consistency.STRONG);
        context.hook = PreCommitHook.NONE;
        return context;
    }

    /** Its transactions wait for the disk themselves, so that a caller can catch a failure and respond all the same. */
    public DatabaseContext awaitingEachCommit() {
        NonBlocking.aboutToBlock();
        return as(author, consistency, DurabilityBarrier.NONE);
    }

    public boolean isEventual() {
        return consistency.eventual();
    }

    /** The same caller, reading only from the primary. */
    public DatabaseContext strong() {
        return as(author, Consistency.STRONG);
    }

    /** For a few reads by key. */
    public <T extends @Nullable Object> T read(Function<ReadTransaction, T> work) {
        awaitOwnCommits();
        return database.store().read(consistency, assumption, reader -> work.apply(new ReadTransaction(this, reader)));
    }

    /** For lists, trees and queries, of any length. */
    public <T extends @Nullable Object> T query(Function<ReadTransaction, T> work) {
        awaitOwnCommits();
        return database.store().query(consistency, assumption, reader -> work.apply(new ReadTransaction(this, reader)));
    }

    /** For a long read that must run only once, such as one that writes to a stream. */
    public <T extends @Nullable Object> T snapshot(Function<ReadTransaction, T> work) {
        awaitOwnCommits();
        assumption.confirm(database.store());
        return database.store().snapshot(consistency, reader -> work.apply(new ReadTransaction(this, reader)));
    }

    /** Commits all of the work's writes or, if it throws, none. */
    public <T extends @Nullable Object> T transact(Function<WriteTransaction, T> work) {
        return commit(tx -> tx.run(work, hook));
    }

    /**
     * Like {@link #transact}, but runs {@code awaitTurn} between the work and its commit. If that throws, so does this.
     */
    public <T extends @Nullable Object> T transactAfter(Runnable awaitTurn, Function<WriteTransaction, T> work) {
        long writeBefore = lastCommitVersion;
        T result = commit(tx -> {
            T outcome = tx.run(work, hook);
            tx.requireCommitVersion();
            awaitTurn.run();
            return outcome;
        });
        // Work that wrote nothing wasn't validated against the commits made while it waited, so it runs again.
        return lastCommitVersion == writeBefore ? transact(work) : result;
    }

    private <T extends @Nullable Object> T commit(Function<WriteTransaction, T> work) {
        Store.Result<Attempt<T>> committed = database.store().transact(assumption, barrier, transaction -> {
            WriteTransaction tx = new WriteTransaction(this, transaction);
            return new Attempt<>(tx, work.apply(tx));
        });
        committed.result().tx().committed();
        MemoryReservation.wrote();
        if (committed.version() != CommitVersions.ABSENT) {
            lastCommitVersion = committed.version();
            configurationVersion = CommitVersions.UNKNOWN;
        }
        return committed.result().result();
    }

    public void write(Consumer<WriteTransaction> work) {
        transact(tx -> {
            work.accept(tx);
            return true;
        });
    }

    /** Runs the work as {@link #transact} would, and keeps none of its writes. */
    public <T extends @Nullable Object> T dryRun(Function<WriteTransaction, T> work) {
        awaitOwnCommits();
        return database.store().dryRun(transaction -> work.apply(new WriteTransaction(this, transaction)));
    }

    /**
     * Reads an API key, role or setting through the configuration cache. The value is no older than this context. It
     * doesn't join a transaction's read set.
     */
    public <T> @Nullable T getConfigured(RecordKey<T> key) {
        if (configurationVersion == CommitVersions.UNKNOWN) {
            if (lastCommitVersion != CommitVersions.ABSENT) {
                awaitOwnCommits();
            }
            configurationVersion = database.configuration().version(consistency);
        }
        ConfigurationCache.Cached kept = database.configuration().get(key, configurationVersion, consistency);
        configurationVersion = kept.version();
        return kept.valueOf(key);
    }

    /** Reads see only durable state, and must not miss what this context has written or seen. */
    private void awaitOwnCommits() {
        barrier.await();
    }

    /** The version of this context's last commit that has one, or {@link CommitVersions#ABSENT}. */
    public long lastCommitVersion() {
        return lastCommitVersion;
    }

    public WriteAuthor author() {
        return author;
    }

    public Consistency consistency() {
        return consistency;
    }

    public Database database() {
        return database;
    }
}
