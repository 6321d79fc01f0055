package dev.padron.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.padron.problem.Problem;
import java.time.Instant;
import java.util.Collection;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.exc.StreamReadException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.util.RawValue;

/** Parses and serialises JSON. Numbers keep their exact digits. */
public final class Json {
    private static final JsonFactory FACTORY = JsonBufferPool.newFactory();
    private static final JsonMapper MAPPER = new JsonMapper(JsonBufferPool.newFactory());

    private Json() {}

    public static ObjectNode object() {
        return JsonNodeFactory.instance.objectNode();
    }

    public static ArrayNode array() {
        return JsonNodeFactory.instance.arrayNode();
    }

    public static ArrayNode strings(Collection<String> values) {
        ArrayNode array = array();
        values.forEach(array::add);
        return array;
    }

    /** RFC 3339 in UTC. */
    public static @Nullable String time(@Nullable Instant time) {
        return time == null ? null : time.toString();
    }

    /** Wraps serialised JSON, so that it can be part of a response without being parsed. */
    public static JsonNode verbatim(byte[] json) {
        return JsonNodeFactory.instance.rawValueNode(new RawValue(new String(json, UTF_8)));
    }

    public static JsonNode parse(String text) {
        return parse(text.getBytes(UTF_8));
    }

    /** Reads a caller's JSON. */
    public static JsonNode parse(byte[] bytes) {
        return parse(bytes, JsonTreeReader.MAX_VALUES);
    }

    /** Reads JSON that Padron wrote, such as a page of documents, which may hold more values than a caller may send. */
    public static JsonNode parseOwn(byte[] bytes) {
        return parse(bytes, Integer.MAX_VALUE);
    }

    private static JsonNode parse(byte[] bytes, int maxValues) {
        try (JsonParser parser = FACTORY.createParser(ObjectReadContext.empty(), bytes)) {
            if (parser.nextToken() == null) {
                throw Problem.malformed("expected JSON, but there is nothing");
            }
            JsonNode tree = new JsonTreeReader(parser, maxValues).value(0);
            if (parser.nextToken() != null) {
                throw Problem.malformed("more text follows the JSON value");
            }
            return tree;
        } catch (StreamReadException e) {
            // Jackson's own message quotes the input, which may be a password.
            throw Problem.malformed("not valid JSON" + describeLocation(e.getLocation()));
        } catch (StreamConstraintsException e) {
            throw Problem.tooLarge("a number, name or string in the JSON is too long");
        } catch (JacksonIOException e) {
            throw Problem.malformed("not valid JSON: the bytes are not UTF-8");
        }
    }

    /** Reads the value at the parser's current token, for streaming a large file. */
    public static JsonNode read(JsonParser parser) {
        return new JsonTreeReader(parser, JsonTreeReader.MAX_VALUES).value(0);
    }

    public static byte[] bytes(JsonNode tree) {
        return MAPPER.writeValueAsBytes(tree);
    }

    /** Writes a record for storage. Its component names become part of the stored format. */
    public static byte[] encode(Record value) {
        return MAPPER.writeValueAsBytes(value);
    }

    public static <T extends Record> T decode(byte[] bytes, Class<T> type) {
        return MAPPER.readValue(bytes, type);
    }

    private static String describeLocation(@Nullable TokenStreamLocation location) {
        return location == null ? "" : " at line " + location.getLineNr() + ", column " + location.getColumnNr();
    }
}
