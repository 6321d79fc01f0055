package dev.padron.provisioning;

import dev.padron.documents.DocumentPath;
import dev.padron.documents.Edit;
import dev.padron.documents.filter.Comparison;
import dev.padron.documents.filter.FieldPath;
import dev.padron.documents.query.Corpus;
import dev.padron.documents.query.Ranking;
import dev.padron.documents.query.Selection;
import dev.padron.problem.Code;
import dev.padron.problem.Problem;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Finds who else holds a value that is unique only within one customer. */
final class Rivals {
    private Rivals() {}

    /**
     * Asks the field's index and keeps no claim, so the answer is right whichever route wrote the field.
     *
     * @param sameCustomer whether another holder competes with this one
     */
    static void requireNone(
            Edit edit, Corpus corpus, DocumentPath holder, Comparison value, Predicate<DocumentPath> sameCustomer) {
        List<DocumentPath> holders = new Ranking(Selection.of(corpus, value), List.of()).all(edit);
        if (holders.stream().anyMatch(other -> !other.equals(holder) && sameCustomer.test(other))) {
            throw new Problem(Code.TAKEN, value.field() + " is already taken");
        }
    }

    /** The field's value as a condition, if it holds a text. */
    static Optional<Comparison> valueOf(ObjectNode body, String field) {
        return Optional.ofNullable(body.get(field))
                .filter(JsonNode::isString)
                .map(text -> new Comparison(FieldPath.of(field), Comparison.Operator.EQ, text));
    }
}
