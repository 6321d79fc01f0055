package dev.padron.documents.index;

import dev.padron.documents.Document;
import dev.padron.documents.DocumentPath;
import dev.padron.documents.GroupVersion;
import dev.padron.documents.KeyLayout;
import dev.padron.documents.Kind;
import dev.padron.documents.WriteTransaction;
import dev.padron.documents.history.History;
import dev.padron.documents.jobs.ExpiredRecordCleanup;
import dev.padron.problem.ErrorCode;
import dev.padron.problem.Problem;
import dev.padron.storage.Key;
import dev.padron.storage.transaction.Transaction;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * Updates everything that is derived from a document when it is written or deleted: index entries, unique claims, its
 * expiry entry, its history and its group's version.
 */
public final class IndexMaintainer {
    private final WriteTransaction tx;
    private final Transaction storage;
    private final Kind kind;
    private final DocumentPath path;

    public IndexMaintainer(WriteTransaction tx, Kind kind, DocumentPath path) {
        this.tx = tx;
        this.storage = tx.storage();
        this.kind = kind;
        this.path = path;
    }

    public void replace(@Nullable Document before, Document after, ObjectNode body) {
        if (before == null) {
            storage.put(kindListEntry(), WriteTransaction.NOTHING);
        } else {
            archive(before, after.updated());
        }
        if (after.expiresAt() != null) {
            tx.enqueue(ExpiredRecordCleanup.DOCUMENTS.entry(after.expiresAt(), path));
        }
        updateDerivedData(before, after, body);
    }

    public void remove(Document before) {
        storage.delete(kindListEntry());
        archive(before, tx.now());
        updateDerivedData(before, null, null);
    }

    /** Removes the old version's expiry entry, and adds that version to the history if its kind keeps one. */
    private void archive(Document before, Instant time) {
        if (before.expiresAt() != null) {
            tx.dequeue(ExpiredRecordCleanup.DOCUMENTS.entry(before.expiresAt(), path));
        }
        boolean beingErased =
                tx.kinds().ownsGroup(path.group()) && storage.get(KeyLayout.document(path.group())) == null;
        if (kind.history() != null && !beingErased) {
            History.archive(tx, before, time);
        }
    }

    private void updateDerivedData(@Nullable Document before, @Nullable Document after, @Nullable ObjectNode body) {
        if (!path.isRoot()) {
            GroupVersion.advance(tx, path.group());
        }
        if (kind.lookups().isEmpty() && kind.indexes().isEmpty()) {
            return;
        }
        ObjectNode old = before == null ? null : before.body();
        boolean wasLive = before != null && !before.isExpiredAt(tx.now());
        ChangedFields changed = wasLive && old != null && body != null ? ChangedFields.between(old, body) : null;
        for (UniqueIndex lookup : kind.lookups()) {
            if (changed == null || changed.mayAffect(lookup.fields())) {
                updateClaims(lookup, old, body, wasLive);
            }
        }
        for (Index index : kind.indexes()) {
            if (changed == null || changed.mayAffect(index.fields())) {
                updateEntries(entries(index, before, old), entries(index, after, body));
            }
        }
    }

    /** @param wasLive false if the old version has expired, so that another document may have taken its values */
    private void updateClaims(
            UniqueIndex lookup, @Nullable ObjectNode oldBody, @Nullable ObjectNode newBody, boolean wasLive) {
        Map<String, String> before = oldBody == null ? Map.of() : lookup.claims(oldBody);
        Map<String, String> after = newBody == null ? Map.of() : lookup.claims(newBody);
        if (wasLive && before.equals(after)) {
            return;
        }
        List<Key> claims = new ArrayList<>();
        before.keySet().forEach(value -> claims.add(lookup.key(value)));
        after.keySet().forEach(value -> claims.add(lookup.key(value)));
        storage.getAll(claims);
        for (String value : before.keySet()) {
            if (!after.containsKey(value) && path.equals(tx.find(lookup, value))) {
                storage.delete(lookup.key(value));
            }
        }
        after.forEach((value, field) -> {
            boolean taken = lookup.claim(tx, path, value) == UniqueIndex.ClaimResult.TAKEN;
            // A document that already shared an alias with another one must stay editable.
            boolean existingAlias = taken && isAlias(lookup, value, oldBody) && isAlias(lookup, value, newBody);
            if (taken && !existingAlias) {
                throw new Problem(ErrorCode.TAKEN, field + " is already taken");
            }
        });
    }

    private static boolean isAlias(UniqueIndex lookup, String value, @Nullable ObjectNode body) {
        return body != null && lookup.aliases().apply(body).containsKey(value);
    }

    void updateEntries(Set<Key> before, Set<Key> after) {
        for (Key entry : before) {
            if (!after.contains(entry)) {
                storage.delete(entry);
            }
        }
        for (Key entry : after) {
            if (!before.contains(entry)) {
                storage.put(entry, WriteTransaction.NOTHING);
            }
        }
    }

    private static Set<Key> entries(Index index, @Nullable Document document, @Nullable ObjectNode body) {
        return document == null || body == null ? Set.of() : index.entries(document, body);
    }

    private Key kindListEntry() {
        return path.appendTo(KeyLayout.KIND_LISTS.text(path.kind()));
    }
}
