package dev.padron.documents;

import java.util.List;

/** Sees each transaction of an {@link Access} that writes anything, once its work has succeeded. */
@FunctionalInterface
public interface Witness {
    Witness NONE = (_, _) -> {};

    /** What it writes is part of the same commit. */
    void see(Edit edit, List<Change> changes);
}
