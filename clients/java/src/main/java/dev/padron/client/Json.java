package dev.padron.client;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonInclude.Include;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.cfg.JsonNodeFeature;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Converts the application's types to and from JSON. */
final class Json {
    /** Omits a record's null fields. Keeps a map's, because null removes a field in a merge patch. */
    static final JsonMapper MAPPER = JsonMapper.builder()
            .changeDefaultPropertyInclusion(usual -> JsonInclude.Value.construct(Include.NON_ABSENT, Include.ALWAYS))
            .disable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
            .enable(JsonNodeFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .findAndAddModules()
            .build();

    private Json() {}

    static ObjectNode object() {
        return MAPPER.createObjectNode();
    }

    static ObjectNode object(String name, Object value) {
        return object().set(name, tree(value));
    }

    static ObjectNode objectUnlessNull(String name, @Nullable String value) {
        return value == null ? object() : object().put(name, value);
    }

    /** Converts to a new JSON tree, which later changes to the value don't affect. */
    static JsonNode tree(@Nullable Object value) {
        return MAPPER.valueToTree(value);
    }

    static <T> T as(JsonNode json, Class<T> type) {
        return MAPPER.treeToValue(json, type);
    }

    static <T> List<T> listOf(JsonNode array, Class<T> type) {
        return array.valueStream().map(item -> as(item, type)).toList();
    }
}
