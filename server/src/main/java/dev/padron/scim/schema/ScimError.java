package dev.padron.scim.schema;

import dev.padron.problem.Problem;
import java.util.function.Supplier;

/** A bad request for which RFC 7644 section 3.12 has a more exact name than a {@link Problem}'s code. */
public final class ScimError extends RuntimeException {
    private final String scimType;

    public ScimError(String scimType, String detail) {
        super(detail, null, false, false);
        this.scimType = scimType;
    }

    /** Runs work in which any fault of the caller's is of the given type. */
    public static <T> T as(String scimType, Supplier<T> work) {
        try {
            return work.get();
        } catch (Problem problem) {
            throw switch (problem.code()) {
                case MALFORMED, INVALID, TOO_LARGE -> new ScimError(scimType, problem.detail());
                default -> problem;
            };
        }
    }

    public String scimType() {
        return scimType;
    }
}
