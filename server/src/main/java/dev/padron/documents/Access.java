package dev.padron.documents;

import dev.padron.capacity.Claim;
import dev.padron.problem.Problem;
import dev.padron.storage.Consistency;
import dev.padron.storage.Presumption;
import dev.padron.storage.Stamps;
import dev.padron.storage.Store;
import dev.padron.storage.Transaction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One call's way into the database: who is writing, and how fresh its reads must be. It belongs to one thread. The
 * work given to it may run more than once, so that work must have no other effects.
 */
public final class Access {
    private final Database database;
    private final Author author;
    private final Consistency consistency;
    private final Presumption presumption;
    private long configurationVersion;
    private long lastWrite = Stamps.ABSENT;
    private Witness witness = Witness.NONE;

    Access(
            Database database,
            Author author,
            Consistency consistency,
            long configurationVersion,
            Presumption presumption) {
        this.database = database;
        this.author = author;
        this.consistency = consistency;
        this.configurationVersion = configurationVersion;
        this.presumption = presumption;
    }

    /** An access for a call that began when this one did, and so may rely on the same configuration. */
    public Access as(Author caller, Consistency freshness) {
        boolean freshEnough = !consistency.eventual() || consistency.equals(freshness);
        Access access = new Access(
                database, caller, freshness, freshEnough ? configurationVersion : Stamps.UNKNOWN, presumption);
        access.witness = witness;
        return access;
    }

    /** From now on, for this access and those made from it. */
    public void showWritesTo(Witness watcher) {
        witness = watcher;
    }

    public boolean isEventual() {
        return consistency.eventual();
    }

    /** The same caller, reading only from the primary. */
    public Access strong() {
        return as(author, Consistency.STRONG);
    }

    /** For a few reads by key. */
    public <T extends @Nullable Object> T read(Function<View, T> work) {
        return database.store().read(consistency, presumption, reader -> work.apply(new View(this, reader)));
    }

    /** For scans and other long reads. */
    public <T extends @Nullable Object> T snapshot(Function<View, T> work) {
        presumption.confirm(database.store());
        return database.store().snapshot(consistency, reader -> work.apply(new View(this, reader)));
    }

    /** Commits all of the work's writes or, if it throws, none. */
    public <T extends @Nullable Object> T transact(Function<Edit, T> work) {
        return commit(transaction -> new Edit(this, transaction).run(work, witness));
    }

    /** Like {@link #transact}, but the commit is prepared and then waits for its turn. If that throws, so does this. */
    public <T extends @Nullable Object> T transactAfter(Runnable awaitTurn, Function<Edit, T> work) {
        long writeBefore = lastWrite;
        T result = commit(transaction -> {
            Supplier<T> outcome = new Edit(this, transaction).run(work, witness);
            transaction.requireStamp();
            transaction.sortWrites();
            awaitTurn.run();
            return outcome;
        });
        // Work that wrote nothing was never checked against what was committed while it waited.
        return lastWrite == writeBefore ? transact(work) : result;
    }

    private <T extends @Nullable Object> T commit(Function<Transaction, Supplier<T>> work) {
        Store.Committed<Supplier<T>> committed = database.store().transact(presumption, work);
        Claim.wrote();
        if (committed.stamp() != Stamps.ABSENT) {
            lastWrite = committed.stamp();
            configurationVersion = Stamps.UNKNOWN;
        }
        return committed.result().get();
    }

    public void write(Consumer<Edit> work) {
        transact(edit -> {
            work.accept(edit);
            return true;
        });
    }

    /** Runs the work as {@link #transact} would, and keeps none of its writes. */
    public <T extends @Nullable Object> T rehearse(Function<Edit, T> work) {
        return database.store().rehearse(transaction -> work.apply(new Edit(this, transaction)));
    }

    /** A key, role or setting, no older than this access. It seldom costs a read, and ties no transaction to it. */
    public <T> @Nullable T configured(Slot<T> slot) {
        if (configurationVersion == Stamps.UNKNOWN) {
            configurationVersion = database.configuration().version(consistency);
        }
        Configuration.Kept kept = database.configuration().get(slot, configurationVersion, consistency);
        configurationVersion = kept.version();
        return kept.valueOf(slot);
    }

    /** Whether a {@linkplain Database#presumingAccess presumption} held. If it didn't, nothing was written. */
    public boolean presumedRightly() {
        try {
            presumption.confirm(database.store());
            return true;
        } catch (Problem mistakenOrUnknown) {
            return false;
        }
    }

    /** The stamp of this access's last ordered commit, or {@link Stamps#ABSENT}. */
    public long lastWrite() {
        return lastWrite;
    }

    public Author author() {
        return author;
    }

    public Consistency consistency() {
        return consistency;
    }

    public Database database() {
        return database;
    }
}
