package dev.padron.documents.query;

import dev.padron.documents.DocumentPath;
import dev.padron.storage.Reader;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** A way to propose every document that may match, and perhaps others. */
sealed interface Plan permits Plan.Listed, Plan.Rostered, IndexRead {
    /** The fields of the index that it reads; none for a scan. */
    List<String> index();

    /** May leave out the documents that stand before {@code from}. */
    Stream<Candidate> candidates(Reader reader, Position from);

    record Rostered(List<String> index, Corpus.Roster roster, Order order) implements Plan {
        @Override
        public Stream<Candidate> candidates(Reader reader, Position from) {
            if (!order.isByPath()) {
                return roster.after(null).map(path -> new Candidate(path, Position.START));
            }
            return roster.after(from.rootId()).map(path -> new Candidate(path, Position.START.then(path, false)));
        }
    }

    /** A few paths that are already in hand. */
    record Listed(List<String> index, Collection<DocumentPath> paths, Order order) implements Plan {
        @Override
        public Stream<Candidate> candidates(Reader reader, Position from) {
            if (!order.isByPath()) {
                return paths.stream().map(path -> new Candidate(path, Position.START));
            }
            return paths.stream()
                    .map(path -> new Candidate(path, Position.START.then(path, false)))
                    .filter(candidate -> !candidate.floor().isBefore(from))
                    .sorted(Comparator.comparing(Candidate::floor));
        }
    }
}
