package dev.padron.operation;

import static java.util.Objects.requireNonNull;

import dev.padron.documents.DatabaseContext;
import dev.padron.documents.DocumentPath;
import dev.padron.documents.ReadTransaction;
import dev.padron.documents.WriteTransaction;
import dev.padron.storage.CommitVersions;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One call of an operation, by a key that has one of its scopes. It is the handler's way to the database. */
public final class Call {
    private final Request request;
    private final Endpoint endpoint;
    private final @Nullable AuthenticatedKey caller;
    private final DatabaseContext context;
    private long replayedVersion = CommitVersions.ABSENT;
    private boolean refusing;
    private @Nullable String auditTarget;
    private List<String> auditNotes = List.of();

    /** @param caller null if the operation needs no key */
    public Call(Request request, Endpoint endpoint, @Nullable AuthenticatedKey caller, DatabaseContext context) {
        this.request = request;
        this.endpoint = endpoint;
        this.caller = caller;
        this.context = context;
    }

    public Request request() {
        return request;
    }

    public Endpoint endpoint() {
        return endpoint;
    }

    public AuthenticatedKey caller() {
        return requireNonNull(caller, "an open operation has no key");
    }

    public ApiKey key() {
        return caller().key();
    }

    public DatabaseContext context() {
        return context;
    }

    /** For a few reads by key. */
    public <T extends @Nullable Object> T read(Function<ReadTransaction, T> work) {
        return context.read(work);
    }

    /** For lists, trees and queries, of any length. The work may run more than once. */
    public <T extends @Nullable Object> T query(Function<ReadTransaction, T> work) {
        return context.query(work);
    }

    /** For a long read that must run only once, such as one that writes to a stream. */
    public <T extends @Nullable Object> T snapshot(Function<ReadTransaction, T> work) {
        return context.snapshot(work);
    }

    /**
     * Commits the call's write, with its audit entry. The work may run more than once. If it throws, nothing is
     * written. If it returns a {@link Response#refusal}, its writes are committed, as a counted wrong password must be.
     * A repeat with the same Idempotency-Key gets the first response, and the work doesn't run.
     */
    public <T> Response<T> transact(Function<WriteTransaction, Response<T>> work) {
        if (!endpoint.isIdempotent()) {
            return context.transact(tx -> run(work, tx));
        }
        String idempotencyKey = request.header(IdempotencyStore.HEADER);
        if (idempotencyKey == null) {
            return context.transact(tx -> run(work, tx.requireCommitVersion()));
        }
        IdempotencyStore store = new IdempotencyStore(this, idempotencyKey);
        IdempotencyStore.Result<T> result =
                context.transact(tx -> store.runOnce(tx, () -> run(work, tx.requireCommitVersion())));
        replayedVersion = result.replayedVersion();
        return result.response();
    }

    /** Like {@link #transact}, for a write that answers 204. */
    public Response<Void> write(Consumer<WriteTransaction> work) {
        return transact(tx -> {
            work.accept(tx);
            return Response.noContent();
        });
    }

    private <T> Response<T> run(Function<WriteTransaction, Response<T>> work, WriteTransaction tx) {
        Response<T> response = work.apply(tx);
        refusing = response.code() != null;
        return response;
    }

    /**
     * Checks If-Match and If-None-Match, inside the transaction.
     *
     * @param present the document, or the record that a read would answer; null if there is nothing yet
     */
    public void requireMatch(@Nullable Object present) {
        String ifMatch = request.header(Preconditions.IF_MATCH);
        String ifNoneMatch = request.header(Preconditions.IF_NONE_MATCH);
        if (ifMatch != null || ifNoneMatch != null) {
            Preconditions.check(ifMatch, ifNoneMatch, present == null ? null : Response.tagOf(present));
        }
    }

    /** Names what the call acts on, where neither its events nor its path do. */
    public void auditTarget(DocumentPath target) {
        auditTarget = target.toString();
    }

    public @Nullable String auditTarget() {
        return auditTarget;
    }

    /** Adds a word to the audit entry of a read, such as {@code credentials-exported}. */
    public void auditNote(String note) {
        auditNotes = List.of(note);
    }

    public List<String> auditNotes() {
        return auditNotes;
    }

    /** Whether the handler returned an error whose writes are still committed, such as a counted wrong password. */
    public boolean isRefusing() {
        return refusing;
    }

    /** The version of the call's commit, or {@link CommitVersions#ABSENT} if it made none that has one. */
    public long commitVersion() {
        return replayedVersion == CommitVersions.ABSENT ? context.lastCommitVersion() : replayedVersion;
    }
}
