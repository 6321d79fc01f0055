package dev.padron.documents.index;

import dev.padron.documents.filter.FieldPath;
import dev.padron.documents.filter.Value;
import dev.padron.documents.filter.Words;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** An entry for each of the {@linkplain Words tails} of the texts in some fields. */
public record WordIndex(String name, List<FieldPath> fields) {
    public List<byte[]> values(JsonNode body) {
        return tails(body).stream().map(Value::text).map(IndexValues::cut).toList();
    }

    public List<String> tails(JsonNode body) {
        List<String> texts = new ArrayList<>();
        for (FieldPath field : fields) {
            for (JsonNode scalar : field.scalars(body)) {
                if (scalar.isString()) {
                    texts.add(scalar.stringValue());
                }
            }
        }
        return Words.tails(texts);
    }
}
