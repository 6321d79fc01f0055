package dev.padron.operation;

import dev.padron.documents.Document;
import dev.padron.json.binding.JavaTypes;
import dev.padron.json.binding.RecordField;
import dev.padron.json.binding.Reflection;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An {@link Operation} of one feature, with what follows from its declaration worked out once. */
public final class Endpoint {
    /** The largest document, plus room for the other fields of a request that creates one. */
    public static final int USUAL_BODY_BYTES = Document.MAX_BYTES + (16 << 10);

    public static final int LARGE_BODY_BYTES = 10 << 20;

    private static final Set<Scope> BULK_READERS = EnumSet.of(Scope.ADMIN, Scope.EXPORT);

    /** The operations of these scopes are short, and have no effect outside the database. */
    private static final Set<Scope> RETRYABLE =
            EnumSet.of(Scope.AUTHORIZE, Scope.SESSIONS, Scope.USERS_READ, Scope.DOCUMENTS_READ);

    private final Feature feature;
    private final Method handler;
    private final Operation operation;
    private final String method;
    private final String template;
    private final Set<Scope> scopes = EnumSet.noneOf(Scope.class);
    private final boolean readOnly;
    private final boolean retryable;
    private final boolean idempotent;
    private final boolean strict;
    private final int maxBodyBytes;
    private final AuditPolicy audit;

    private Endpoint(Feature feature, Method handler) {
        this.feature = feature;
        this.handler = handler;
        handler.setAccessible(true);
        operation = handler.getAnnotation(Operation.class);
        int space = operation.route().indexOf(' ');
        method = operation.route().substring(0, space);
        template = feature.basePath() + operation.route().substring(space + 1);
        scopes.addAll(operation.anyKey() ? EnumSet.complementOf(EnumSet.of(Scope.SCIM)) : List.of(operation.scopes()));
        readOnly = method.equals("GET") || operation.readOnly();
        retryable = isOpen() ? operation.probe() : RETRYABLE.containsAll(scopes);
        idempotent = operation.idempotent();
        strict = template.startsWith("/v1/");
        maxBodyBytes = operation.largeBody() ? LARGE_BODY_BYTES : USUAL_BODY_BYTES;
        audit = operation.audit() == AuditPolicy.DEFAULT ? defaultAudit() : operation.audit();
    }

    /** In the order of their paths. */
    public static List<Endpoint> of(Feature feature) {
        List<Endpoint> endpoints = new ArrayList<>();
        for (Method method : feature.getClass().getDeclaredMethods()) {
            if (method.isAnnotationPresent(Operation.class)) {
                endpoints.add(new Endpoint(feature, method));
            }
        }
        endpoints.sort(Comparator.comparing(Endpoint::template).thenComparing(Endpoint::method));
        return endpoints;
    }

    private AuditPolicy defaultAudit() {
        if (!readOnly) {
            return AuditPolicy.CHANGES;
        }
        return !isOpen() && BULK_READERS.containsAll(scopes) ? AuditPolicy.ACCESS : AuditPolicy.NEVER;
    }

    /** @param request null if the operation takes none */
    public Response<?> invoke(Call call, @Nullable Object request) {
        return (Response<?>) Reflection.invoke(
                () -> request == null ? handler.invoke(feature, call) : handler.invoke(feature, call, request));
    }

    public Feature feature() {
        return feature;
    }

    public Operation operation() {
        return operation;
    }

    public String id() {
        return handler.getName();
    }

    /** Null if the operation takes no request. */
    public @Nullable Class<?> requestType() {
        return handler.getParameterCount() == 1 ? null : handler.getParameterTypes()[1];
    }

    public Type responseType() {
        return JavaTypes.lastArgument(handler.getGenericReturnType());
    }

    public String method() {
        return method;
    }

    /** Such as {@code /v1/users/{id}}. A last segment such as {@code {path*}} takes all that remain. */
    public String template() {
        return template;
    }

    /** Such as {@code GET /v1/users/{id}}. */
    public String name() {
        return method + " " + template;
    }

    public Set<Scope> scopes() {
        return scopes;
    }

    /** Whether it needs no key. */
    public boolean isOpen() {
        return scopes.isEmpty();
    }

    public boolean isReadOnly() {
        return readOnly;
    }

    /** Whether it takes an Idempotency-Key. */
    public boolean isIdempotent() {
        return idempotent;
    }

    /** Whether unknown input is refused. SCIM clients and probes send parameters of their own, which are ignored. */
    public boolean isStrict() {
        return strict;
    }

    /** Whether a call that has written nothing may be run again from its start. */
    public boolean isRetryable() {
        return retryable;
    }

    /** Whether the parameter {@code fields} can trim its response, which must be JSON that is held in memory. */
    public boolean isTrimmable() {
        return operation.produces().isEmpty();
    }

    /**
     * Whether it takes If-Match and If-None-Match. A write does if it is declared so. A GET does unless it is a bulk
     * read, such as an export: that has no ETag, and is in the audit trail before a precondition could refuse it.
     */
    public boolean isConditional() {
        return method.equals("GET") ? audit != AuditPolicy.ACCESS : operation.conditional();
    }

    /** Whether its response is a list under {@code items}. */
    public boolean isList() {
        Class<?> type = JavaTypes.classOf(responseType());
        return type.isRecord()
                && RecordField.of(type).stream().anyMatch(field -> field.name().equals("items"));
    }

    public int maxBodyBytes() {
        return maxBodyBytes;
    }

    public AuditPolicy audit() {
        return audit;
    }
}
