package dev.padron.rest.openapi;

import dev.padron.json.Json;
import dev.padron.rest.Route;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.dataformat.yaml.YAMLMapper;

/**
 * The written part of the description: a file for each area of the API, with its tag, its operations and its schemas.
 * The schemas are JSON Schema, but that {@code $ref} takes a bare name. {@link Operation} has the rest of the shorthand.
 */
public final class Reference {
    private static final List<String> AREAS = List.of(
            "users",
            "logins",
            "sessions",
            "recovery",
            "roles",
            "organizations",
            "documents",
            "queries",
            "bulk",
            "administration");

    private static final YAMLMapper YAML = YAMLMapper.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();

    private final JsonNode shared = readFile("shared");
    private final List<JsonNode> areas = AREAS.stream().map(Reference::readFile).toList();

    private Reference() {}

    public static Reference read() {
        return new Reference();
    }

    /** The {@linkplain Route#name names} of the routes that the files speak of. */
    public List<String> routeNames() {
        return areas.stream()
                .flatMap(area -> area.get("operations").propertyNames().stream())
                .toList();
    }

    public ObjectNode describe(List<Route> routes) {
        ObjectNode document = Json.object().put("openapi", "3.1.0").set("info", shared.get("info"));
        document.putArray("servers").addObject().put("url", "/");
        for (JsonNode area : areas) {
            document.withArrayProperty("tags").add(area.get("tag"));
            area.get("operations")
                    .forEachEntry((name, source) -> routes.stream()
                            .filter(route -> route.name().equals(name))
                            .forEach(route -> new Operation(route, source)
                                    .addTo(document.withObjectProperty("paths"), area.at("/tag/name"))));
        }
        ObjectNode whole = document.set("components", components()).deepCopy();
        spellOutReferences(whole);
        return whole;
    }

    private ObjectNode components() {
        ObjectNode components = Json.object().set("securitySchemes", shared.get("securitySchemes"));
        for (JsonNode file : Stream.concat(Stream.of(shared), areas.stream()).toList()) {
            file.path("schemas").forEachEntry(components.withObjectProperty("schemas")::set);
            file.path("parameters")
                    .forEachEntry((name, parameter) -> components
                            .withObjectProperty("parameters")
                            .putObject(name)
                            .put("name", name)
                            .setAll((ObjectNode) parameter));
        }
        return components;
    }

    private static void spellOutReferences(JsonNode node) {
        if (node instanceof ObjectNode object
                && object.has("$ref")
                && !object.get("$ref").asString().startsWith("#")) {
            object.put("$ref", "#/components/schemas/" + object.get("$ref").asString());
        }
        node.forEach(Reference::spellOutReferences);
    }

    private static JsonNode readFile(String name) {
        try (InputStream file = Reference.class.getResourceAsStream("/openapi/" + name + ".yaml")) {
            return YAML.readTree(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
