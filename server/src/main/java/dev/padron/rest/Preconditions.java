package dev.padron.rest;

import dev.padron.problem.Code;
import dev.padron.problem.Problem;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** If-Match and If-None-Match. */
public final class Preconditions {
    /** Ends the part of an ETag that is the stored thing's version. What follows stands for things shown with it. */
    public static final String EXTRAS = "+";

    private static final int MAX_TAGS = 100;

    private Preconditions() {}

    /** @param present the stored thing's ETag, or null if there is no such thing */
    public static void check(@Nullable String ifMatch, @Nullable String ifNoneMatch, @Nullable String present) {
        if (ifMatch != null && !namesVersion(ifMatch, present)) {
            throw new Problem(Code.STALE, "If-Match isn't the present version; read it again");
        }
        if (ifNoneMatch != null && namesVersion(ifNoneMatch, present)) {
            throw new Problem(Code.STALE, "If-None-Match forbids the write, since this already exists");
        }
    }

    /** The tags of a header, without quotes or the mark of a weak one. */
    public static List<String> tags(String header) {
        String[] tags = header.split(",", MAX_TAGS + 1);
        if (tags.length > MAX_TAGS) {
            throw Problem.tooLarge("If-Match and If-None-Match may name up to " + MAX_TAGS + " versions");
        }
        return Stream.of(tags)
                .map(tag -> tag.strip().replaceFirst("^W/", "").replace("\"", ""))
                .toList();
    }

    static boolean isUnchanged(@Nullable String ifNoneMatch, @Nullable String present) {
        return ifNoneMatch != null
                && present != null
                && tags(ifNoneMatch).stream().anyMatch(tag -> tag.equals("*") || tag.equals(present));
    }

    private static boolean namesVersion(String header, @Nullable String present) {
        return present != null
                && tags(header).stream()
                        .anyMatch(tag -> tag.equals("*") || tag.equals(present) || tag.startsWith(present + EXTRAS));
    }
}
