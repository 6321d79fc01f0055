package dev.padron.scim;

import dev.padron.json.JsonFields;
import dev.padron.operation.Call;
import dev.padron.operation.Feature;
import dev.padron.operation.InBody;
import dev.padron.operation.InPath;
import dev.padron.operation.OpenApiSection;
import dev.padron.operation.Operation;
import dev.padron.operation.Preconditions;
import dev.padron.operation.Response;
import dev.padron.operation.Scope;
import dev.padron.scim.schema.AttributeSelection;
import dev.padron.scim.schema.ResourceType;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * The endpoints of one resource type: {@code /Users} or {@code /Groups}. Large bodies are allowed, because a group may
 * list many members.
 */
record ResourceOperations(ScimOperations scim, ResourceType type) implements Feature {
    record WriteRequest(@InPath String id, @InBody ObjectNode body) {}

    @Override
    public OpenApiSection section() {
        return OpenApiSection.USERS;
    }

    @Override
    public String basePath() {
        return ScimOperations.BASE + type.endpoint();
    }

    @Operation(route = "GET ", scopes = Scope.SCIM)
    Response<ObjectNode> list(Call call) {
        // The pipeline would check this only after the search has stored where its page ends. A list has no ETag.
        Preconditions.check(ifMatch(call), null, "*");
        return respond(call, service -> scim.search(service.caller(), List.of(service), SearchCriteria.inQuery(call)));
    }

    @Operation(route = "POST /.search", scopes = Scope.SCIM, readOnly = true)
    Response<ObjectNode> search(Call call, ScimOperations.BodyRequest request) {
        return respond(
                call,
                service -> scim.search(
                        service.caller(), List.of(service), SearchCriteria.inBody(JsonFields.of(request.body()))));
    }

    @Operation(route = "POST ", scopes = Scope.SCIM, largeBody = true)
    Response<ObjectNode> create(Call call, ScimOperations.BodyRequest request) {
        return respond(call, service -> service.create(JsonFields.of(request.body()), selection(call)));
    }

    @Operation(route = "GET /{id}", scopes = Scope.SCIM)
    Response<ObjectNode> read(Call call, ScimOperations.IdRequest request) {
        return respond(call, service -> service.read(request.id(), selection(call)));
    }

    @Operation(route = "PUT /{id}", scopes = Scope.SCIM, conditional = true, largeBody = true)
    Response<ObjectNode> replace(Call call, WriteRequest request) {
        return respond(
                call,
                service ->
                        service.replace(request.id(), ifMatch(call), JsonFields.of(request.body()), selection(call)));
    }

    @Operation(route = "PATCH /{id}", scopes = Scope.SCIM, conditional = true, largeBody = true)
    Response<ObjectNode> patch(Call call, WriteRequest request) {
        return respond(
                call,
                service -> service.patch(request.id(), ifMatch(call), JsonFields.of(request.body()), selection(call)));
    }

    @Operation(route = "DELETE /{id}", scopes = Scope.SCIM, conditional = true)
    Response<ObjectNode> delete(Call call, ScimOperations.IdRequest request) {
        return respond(call, service -> service.delete(request.id(), ifMatch(call)));
    }

    private Response<ObjectNode> respond(Call call, Function<ResourceService, ScimResult> work) {
        return ScimOperations.respond(call, caller -> work.apply(scim.service(caller, type)));
    }

    private AttributeSelection selection(Call call) {
        return SearchCriteria.inQuery(call).selection(type);
    }

    private static @Nullable String ifMatch(Call call) {
        return call.request().header(Preconditions.IF_MATCH);
    }
}
