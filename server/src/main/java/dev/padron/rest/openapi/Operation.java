package dev.padron.rest.openapi;

import dev.padron.json.Fields;
import dev.padron.json.Json;
import dev.padron.rest.Response;
import dev.padron.rest.Route;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Spells out one route's entry. The method, the path and the scopes come from the route itself, and what all routes
 * share is added here. Beside {@code operationId}, {@code summary} and {@code description}, an entry may have:
 *
 * <ul>
 *   <li>{@code parameters}: names of shared ones, or query parameters, which are strings unless they have a schema
 *   <li>{@code body} or {@code optionalBody}: a schema. A PATCH needs none, as it takes both sorts of patch
 *   <li>{@code answers}: a schema for each status. With none of this or the following, the answer is 204
 *   <li>{@code list}: the schema of the answer's items, with any other fields in {@code beside}
 *   <li>{@code page}: the same, with a limit and a cursor
 *   <li>{@code stream}: the content type of an answer that isn't JSON
 * </ul>
 */
record Operation(Route route, JsonNode source) {
    private static final String PATH_DESCRIPTION = "Pairs of kind and id. Percent-encode all its slashes or none.";

    void addTo(ObjectNode paths, JsonNode tag) {
        Fields fields = Fields.of(source)
                .only(
                        "operationId",
                        "summary",
                        "description",
                        "parameters",
                        "body",
                        "optionalBody",
                        "answers",
                        "list",
                        "page",
                        "beside",
                        "stream");
        ObjectNode operation = paths.withObjectProperty(route.template().replace("*}", "}"))
                .putObject(route.method().toLowerCase(Locale.ROOT))
                .setAll(fields.json().deepCopy().retain("operationId", "summary", "description"));
        operation.putArray("tags").add(tag);
        ArrayNode anyOf = operation.putArray("security");
        route.scopes().stream()
                .sorted()
                .forEach(scope -> anyOf.addObject().putArray("key").add(scope.toString()));
        operation.set("parameters", parameters());
        addBody(operation);
        operation.set("responses", responses());
    }

    private ArrayNode parameters() {
        ArrayNode parameters = Json.array();
        Stream.of(route.template().split("/"))
                .filter(step -> step.startsWith("{"))
                .forEach(step -> parameters.add(inPath(step)));
        source.path("parameters")
                .forEach(own -> parameters.add(own.isString() ? shared(own.asString()) : inQuery(own)));
        usualParameters().forEach(name -> parameters.add(shared(name)));
        return parameters;
    }

    private List<String> usualParameters() {
        List<String> names = new ArrayList<>(source.has("page") ? List.of("limit", "cursor") : List.of());
        if (route.method().equals("PATCH")) {
            names.add("If-Match");
        }
        if (!route.method().equals("GET")) {
            names.add("Actor");
        } else if (!route.isOpen() && !source.has("stream")) {
            names.addAll(List.of("fields", "Consistency", "Consistency-Token"));
        }
        return names;
    }

    private static ObjectNode inPath(String step) {
        ObjectNode parameter = Json.object()
                .put("name", step.replaceAll("[{*}]", ""))
                .put("in", "path")
                .put("required", true)
                .set("schema", ofType("string"));
        return step.endsWith("*}") ? parameter.put("description", PATH_DESCRIPTION) : parameter;
    }

    private static ObjectNode inQuery(JsonNode own) {
        return Json.object().put("in", "query").set("schema", ofType("string")).setAll((ObjectNode) own);
    }

    private static ObjectNode shared(String name) {
        return Json.object().put("$ref", "#/components/parameters/" + name);
    }

    private void addBody(ObjectNode operation) {
        if (route.method().equals("PATCH")) {
            ObjectNode patches = content("application/merge-patch+json", named("Object"))
                    .setAll(content("application/json-patch+json", named("JsonPatch")));
            operation.putObject("requestBody").put("required", true).set("content", patches);
        } else if (source.has("body") || source.has("optionalBody")) {
            boolean required = source.has("body");
            operation
                    .putObject("requestBody")
                    .put("required", required)
                    .set("content", content(Response.JSON, source.get(required ? "body" : "optionalBody")));
        }
    }

    private ObjectNode responses() {
        ObjectNode responses = Json.object();
        if (source.has("answers")) {
            source.get("answers")
                    .forEachEntry((status, schema) -> responses.set(
                            status, answer(status.equals("201") ? "Created" : "OK", Response.JSON, schema)));
        } else if (source.has("list") || source.has("page")) {
            responses.set("200", answer("OK", Response.JSON, listing()));
        } else if (source.has("stream")) {
            responses.set("200", answer("OK", source.get("stream").asString(), Json.object()));
        } else {
            responses.putObject("204").put("description", "Done");
        }
        if (source.path("parameters").valueStream().anyMatch(this::asksIfChanged)) {
            responses.putObject("304").put("description", "Unchanged");
        }
        return responses.set("default", answer("Refused", "application/problem+json", named("Problem")));
    }

    private boolean asksIfChanged(JsonNode parameter) {
        return route.method().equals("GET") && parameter.asString("").equals("If-None-Match");
    }

    private ObjectNode listing() {
        ObjectNode schema = ofType("object").set("required", Json.strings(List.of("items")));
        ObjectNode properties = schema.putObject("properties")
                .set("items", ofType("array").set("items", source.get(source.has("page") ? "page" : "list")));
        if (source.has("page")) {
            properties.set("cursor", named("Cursor"));
        }
        source.path("beside").forEachEntry(properties::set);
        return schema;
    }

    private static ObjectNode answer(String description, String contentType, JsonNode schema) {
        return Json.object().put("description", description).set("content", content(contentType, schema));
    }

    private static ObjectNode content(String contentType, JsonNode schema) {
        return Json.object().set(contentType, Json.object().set("schema", schema));
    }

    private static ObjectNode named(String schema) {
        return Json.object().put("$ref", schema);
    }

    private static ObjectNode ofType(String type) {
        return Json.object().put("type", type);
    }
}
