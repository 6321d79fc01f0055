package dev.padron.http.openapi;

import dev.padron.json.Json;
import dev.padron.operation.Endpoint;
import java.util.function.Predicate;
import tools.jackson.databind.node.ObjectNode;

/** The parameters that the pipeline reads, and which operations take each. */
enum CommonParameter {
    FIELDS(
            "fields",
            "Trims the answer, or each item of a page, to these fields, such as `id,name.givenName`.",
            endpoint -> endpoint.method().equals("GET") && endpoint.isStrict() && endpoint.isTrimmable()),
    ACTOR("Actor", "The person behind the key, for the audit trail and history.", endpoint -> !endpoint.isReadOnly()),
    IDEMPOTENCY_KEY(
            "Idempotency-Key",
            "For 24 hours, a repeat under the same value gets the first answer and changes nothing.",
            endpoint -> !endpoint.isReadOnly() && endpoint.isIdempotent()),
    IF_MATCH(
            "If-Match",
            "Refuses the write with 412 unless this is still the ETag.",
            endpoint -> endpoint.operation().conditional()),
    IF_NONE_MATCH(
            "If-None-Match",
            "A read answers 304 if this is still the ETag. On a write, `*` refuses to replace anything.",
            endpoint -> endpoint.operation().conditional() || mayAnswerUnchanged(endpoint)),
    CONSISTENCY(
            "Consistency",
            "`strong` or `eventual`. An eventual read may come from a standby.",
            endpoint -> endpoint.isReadOnly() && endpoint.isStrict()),
    CONSISTENCY_TOKEN(
            "Consistency-Token",
            "From a write's answer. An eventual read then sees at least that write.",
            endpoint -> endpoint.isReadOnly() && endpoint.isStrict());

    private final String spelling;
    private final String description;

    @SuppressWarnings("ImmutableEnumChecker")
    private final Predicate<Endpoint> isTakenBy;

    CommonParameter(String spelling, String description, Predicate<Endpoint> isTakenBy) {
        this.spelling = spelling;
        this.description = description;
        this.isTakenBy = isTakenBy;
    }

    static boolean mayAnswerUnchanged(Endpoint endpoint) {
        return endpoint.method().equals("GET") && endpoint.isStrict() && endpoint.isConditional();
    }

    boolean isTakenBy(Endpoint endpoint) {
        return isTakenBy.test(endpoint);
    }

    ObjectNode toJson() {
        ObjectNode parameter = Json.object()
                .put("name", spelling)
                .put("in", this == FIELDS ? "query" : "header")
                .put("description", description);
        parameter.putObject("schema").put("type", "string");
        return parameter;
    }
}
