package dev.padron.documents;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.padron.documents.Declared.Fault;
import dev.padron.problem.Code;
import dev.padron.problem.Problem;
import java.util.ArrayList;
import java.util.List;

/** Within one step of a build, gives documents the entries or claims that they would have made themselves. */
final class Backfill {
    private final Edit edit;
    private final boolean unique;
    private final Index index;
    private final Lookup lookup;
    private final List<Fault> faults;
    private int keysWritten;

    Backfill(Edit edit, String kind, Declared target, List<Fault> earlierFaults) {
        this.edit = edit;
        this.unique = target.uniqueName() != null;
        this.index = target.index(kind);
        this.lookup = target.lookup(kind);
        this.faults = new ArrayList<>(earlierFaults);
    }

    void add(DocumentPath path) {
        // Even one that has expired: a write over it takes its entries to be there.
        Document document = edit.stored(path);
        if (document == null) {
            return;
        }
        try {
            if (unique) {
                lookup.values().apply(document.body()).keySet().forEach(value -> claim(path, value));
            } else {
                index.entries(path, document.body()).forEach(entry -> {
                    edit.storage().put(entry, Edit.NOTHING);
                    keysWritten++;
                });
            }
        } catch (Problem problem) {
            if (problem.code() != Code.TOO_LARGE && problem.code() != Code.TAKEN) {
                throw problem;
            }
            faults.add(new Fault(path.toString(), problem.detail()));
        }
    }

    int keysWritten() {
        return keysWritten;
    }

    List<Fault> faults() {
        return faults;
    }

    private void claim(DocumentPath path, String value) {
        DocumentPath holder = edit.find(lookup, value);
        if (path.equals(holder) || edit.get(path) == null) {
            return;
        }
        if (holder != null && edit.get(holder) != null) {
            throw new Problem(Code.TAKEN, "has the same value as " + holder);
        }
        edit.storage().put(lookup.key(value), path.toString().getBytes(UTF_8));
        keysWritten++;
    }
}
