package dev.padron.documents.kinds;

import dev.padron.documents.filter.FieldPath;
import dev.padron.documents.index.FieldIndex;
import dev.padron.documents.index.Index;
import dev.padron.documents.index.UniqueFieldValues;
import dev.padron.documents.index.UniqueIndex;
import dev.padron.json.binding.Doc;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An index or unique field that a caller has declared. Writes maintain it from the start, and queries use it once it is
 * ready.
 *
 * @param id never reused within a kind, so the remaining keys of a dropped index can't be mistaken for those of a new
 *     one
 * @param uniqueName the name of a unique field; null for an ordinary index
 */
public record DeclaredIndex(int id, @Nullable String uniqueName, List<String> fields, State state, List<Fault> faults) {
    @Doc(name = "BuildState")
    public enum State {
        BUILDING,
        READY,
        FAILED
    }

    /** A document that made the build fail, and why. */
    public record Fault(String path, String detail) {}

    /** An index or unique field as a caller requests it, before it has an id. */
    public record Spec(@Nullable String uniqueName, List<FieldPath> fields) {
        public boolean sameAs(Spec other) {
            return Objects.equals(uniqueName, other.uniqueName)
                    && fields.size() == other.fields.size()
                    && IntStream.range(0, fields.size())
                            .allMatch(column -> fields.get(column).sameAs(other.fields.get(column)));
        }
    }

    static DeclaredIndex start(int id, Spec wanted, State state) {
        List<String> fields = wanted.fields.stream().map(FieldPath::toString).toList();
        return new DeclaredIndex(id, wanted.uniqueName, fields, state, List.of());
    }

    public DeclaredIndex finished(List<Fault> found) {
        return new DeclaredIndex(id, uniqueName, fields, found.isEmpty() ? State.READY : State.FAILED, found);
    }

    Spec spec() {
        return new Spec(
                uniqueName,
                fields.stream().map(field -> FieldPath.parse("field", field)).toList());
    }

    FieldIndex fieldIndex(String kind) {
        return new FieldIndex(kind + "/" + id, spec().fields, false);
    }

    public Index index(String kind) {
        return Index.of(fieldIndex(kind));
    }

    public UniqueIndex lookup(String kind) {
        List<FieldPath> paths = spec().fields;
        return new UniqueIndex(kind, Integer.toString(id), paths, new UniqueFieldValues(paths.getFirst())::claims);
    }
}
