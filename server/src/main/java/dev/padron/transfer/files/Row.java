package dev.padron.transfer.files;

import dev.padron.problem.Problem;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One record of a file, or the reason why it can't be used. */
public sealed interface Row {
    Place place();

    record Place(String file, long line) {
        @Override
        public String toString() {
            return file + ", line " + line;
        }
    }

    record Good(Place place, ObjectNode fields) implements Row {}

    record Bad(Place place, String cause) implements Row {}

    /** A problem in reading the record makes a bad row. */
    static Row of(Place place, Supplier<JsonNode> reading) {
        try {
            return reading.get() instanceof ObjectNode fields
                    ? new Good(place, fields)
                    : new Bad(place, "the record is not a JSON object");
        } catch (Problem problem) {
            return new Bad(place, problem.detail());
        }
    }

    default Row map(UnaryOperator<ObjectNode> conversion) {
        return this instanceof Good good ? of(place(), () -> conversion.apply(good.fields())) : this;
    }
}
