package dev.padron.operation.pipeline;

import dev.padron.documents.NameValidator;
import dev.padron.documents.WriteAuthor;
import dev.padron.operation.ApiKey;
import dev.padron.operation.Endpoint;
import dev.padron.operation.IdempotencyStore;
import dev.padron.operation.Preconditions;
import dev.padron.operation.Request;
import dev.padron.problem.Problem;
import dev.padron.storage.CommitVersions;
import dev.padron.storage.Consistency;

/** Reads the headers that mean the same on every operation. One that an operation doesn't support is rejected. */
final class RequestHeaders {
    private RequestHeaders() {}

    /** A write reads from the primary whatever the header says, which is at least what was asked for. */
    static Consistency consistency(Request request, Endpoint endpoint) {
        String wanted = request.header("Consistency");
        if (wanted == null || wanted.equalsIgnoreCase("strong")) {
            return Consistency.STRONG;
        }
        if (!wanted.equalsIgnoreCase("eventual")) {
            throw Problem.malformed("Consistency must be strong or eventual");
        }
        if (!endpoint.isReadOnly()) {
            return Consistency.STRONG;
        }
        String token = request.header("Consistency-Token");
        return token == null
                ? Consistency.EVENTUAL
                : new Consistency(true, CommitVersions.parse("Consistency-Token", token));
    }

    static WriteAuthor author(Request request, ApiKey key) {
        String actor = request.header("Actor");
        return new WriteAuthor(key.id(), actor == null ? null : NameValidator.requireText("Actor", actor));
    }

    static void refuseUnsupported(Request request, Endpoint endpoint) {
        refuseUnless(false, "If-Unmodified-Since", request, endpoint);
        if (request.header(Preconditions.IF_MATCH) != null || request.header(Preconditions.IF_NONE_MATCH) != null) {
            boolean isConditional = endpoint.isConditional();
            refuseUnless(isConditional, Preconditions.IF_MATCH, request, endpoint);
            refuseUnless(isConditional, Preconditions.IF_NONE_MATCH, request, endpoint);
        }
        if (!endpoint.isReadOnly() && request.header(IdempotencyStore.HEADER) != null) {
            refuseUnless(endpoint.isIdempotent(), IdempotencyStore.HEADER, request, endpoint);
        }
    }

    private static void refuseUnless(boolean isSupported, String header, Request request, Endpoint endpoint) {
        if (!isSupported && request.header(header) != null) {
            throw Problem.malformed(endpoint.name() + " doesn't take the header " + header);
        }
    }
}
