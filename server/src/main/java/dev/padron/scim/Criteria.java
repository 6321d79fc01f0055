package dev.padron.scim;

import dev.padron.json.Fields;
import dev.padron.json.Json;
import dev.padron.rest.Call;
import dev.padron.scim.schema.Message;
import dev.padron.scim.schema.ResourceType;
import dev.padron.scim.schema.Trim;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What a search asks for, from the query of a GET or the body of a POST to {@code .search}. */
record Criteria(
        @Nullable String filter,
        @Nullable String sortBy,
        boolean descending,
        int startIndex,
        int count,
        List<String> attributes,
        List<String> excludedAttributes) {
    static final int MAX_COUNT = 1_000;
    private static final int USUAL_COUNT = 100;
    private static final String[] NAMES = {
        "filter", "sortBy", "sortOrder", "startIndex", "count", "attributes", "excludedAttributes"
    };

    static Criteria inQuery(Call call) {
        ObjectNode query = Json.object();
        Stream.of(NAMES).forEach(name -> query.put(name, call.query(name)));
        return read(Fields.of(query));
    }

    static Criteria inBody(Call call) {
        return read(Message.read(call.body(), NAMES));
    }

    Trim trim(ResourceType type) {
        return Trim.of(type, attributes, excludedAttributes);
    }

    private static Criteria read(Fields fields) {
        String order = Objects.requireNonNullElse(text(fields, "sortOrder"), "ascending");
        if (!order.equalsIgnoreCase("ascending") && !order.equalsIgnoreCase("descending")) {
            throw fields.invalid("sortOrder", "must be ascending or descending");
        }
        return new Criteria(
                text(fields, "filter"),
                text(fields, "sortBy"),
                order.equalsIgnoreCase("descending"),
                Math.clamp(number(fields, "startIndex", 1), 1, Integer.MAX_VALUE),
                Math.clamp(number(fields, "count", USUAL_COUNT), 0, MAX_COUNT),
                names(fields, "attributes"),
                names(fields, "excludedAttributes"));
    }

    private static @Nullable String text(Fields fields, String name) {
        String text = fields.optionalText(name);
        return text == null || text.isBlank() ? null : text;
    }

    private static long number(Fields fields, String name, long otherwise) {
        try {
            return fields.has(name) ? Long.parseLong(fields.value(name).asString("")) : otherwise;
        } catch (NumberFormatException e) {
            throw fields.invalid(name, "must be a whole number");
        }
    }

    private static List<String> names(Fields fields, String name) {
        JsonNode sent = fields.json().path(name);
        List<String> names = sent.isString() ? List.of(sent.stringValue().split(",")) : fields.texts(name);
        return names.stream().filter(text -> !text.isBlank()).toList();
    }
}
