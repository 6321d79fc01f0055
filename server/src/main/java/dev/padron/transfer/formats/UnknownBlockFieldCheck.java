package dev.padron.transfer.formats;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.padron.problem.Problem;
import java.time.Instant;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Rejects a user who may be blocked by a field that the import doesn't understand, such as {@code is_locked}. The field
 * would otherwise be copied to the profile, where it blocks nothing. Names and values are compared in their {@link
 * KnownField#fold} form.
 */
public final class UnknownBlockFieldCheck {
    private static final String SUBJECT = "(is|has)?(account|user|login)?(is)?";
    private static final String BLOCKED_WORDS =
            "(locked|lockedout|lockout|blocked|banned|suspended|disabled|deactivated"
                    + "|inactive|deleted|softdeleted|removed|archived|frozen|terminated|revoked|expired)";

    private static final Pattern RESTRICTS_IF_SET = Pattern.compile(SUBJECT + BLOCKED_WORDS + "(at|on|date|since)?"
            + "|(account|user|login|access)(expires|expiry|expiration)(at|on|date)?"
            + "|(password|credentials)expired"
            + "|(must|force|require|requires|needs)(changepassword|resetpassword|passwordchange|passwordreset)"
            + "|password(change|reset)required"
            + "|(mfa|2fa|otp|totp|twofactor)(enabled|required|requiredforlogin)");
    private static final Pattern RESTRICTS_UNTIL =
            Pattern.compile(SUBJECT + BLOCKED_WORDS + "(until|end|enddate|enddateutc)");
    private static final Pattern RESTRICTS_IF_FALSE = Pattern.compile(SUBJECT
            + "(active|enabled|activated|approved|canlogin|allowlogin|allowed|nonlocked|nonexpired)"
            + "|credentialsnonexpired");
    private static final Pattern STATUS = Pattern.compile(SUBJECT + "(status|state)");
    private static final Pattern BLOCKING_STATUS = Pattern.compile(
            BLOCKED_WORDS + "|pending.*|unapproved|rejected|closed|deprovisioned|staged|passwordexpired");
    private static final Set<String> NO = Set.of("false", "f", "no", "n", "0", "00", "off", "never", "none");

    /** The same few names come in every record, and nearly all of them match none of the patterns. */
    private static final LoadingCache<String, Boolean> MAY_RESTRICT = Caffeine.newBuilder()
            .maximumSize(10_000)
            .build(name -> Stream.of(RESTRICTS_IF_SET, RESTRICTS_UNTIL, RESTRICTS_IF_FALSE, STATUS)
                    .anyMatch(pattern -> pattern.matcher(KnownField.fold(name)).matches()));

    private UnknownBlockFieldCheck() {}

    /**
     * The problem to throw for a part that may restrict access and can't be carried over.
     *
     * @param remedy how the operator can deal with it, or take such users anyway
     */
    static Problem unread(String part, String remedy) {
        return Problem.invalid(part + " may restrict this user's access, and can't be carried over; " + remedy);
    }

    /** Checks the top-level fields that neither a mapping nor a format's reader has taken. */
    static ObjectNode requireNone(ObjectNode user, TimeParser times) {
        user.forEachEntry((name, json) -> {
            boolean isRead = KnownField.byAlias(name) != null || name.equals("mustChangePassword");
            if (!isRead && restricts(new SourceValue(name, json), times)) {
                throw unread(
                        "the field " + name,
                        "map it to enabled, disabled, disabledUntil, deletedAt, mustChangePassword or"
                                + " secondFactorEnabled, or keep it as plain data with --map '" + name + "=" + name
                                + "'");
            }
        });
        return user;
    }

    /** Whether some field of a record that belongs to a user, such as a profile, may keep that user out. */
    public static boolean isAnyIn(JsonNode record, TimeParser times) {
        return record.propertyStream()
                .anyMatch(field -> restricts(new SourceValue(field.getKey(), field.getValue()), times));
    }

    private static boolean restricts(SourceValue value, TimeParser times) {
        if (value.isAbsent() || !MAY_RESTRICT.get(value.name())) {
            return false;
        }
        String name = KnownField.fold(value.name());
        if (RESTRICTS_IF_SET.matcher(name).matches()) {
            return !NO.contains(text(value));
        }
        if (RESTRICTS_UNTIL.matcher(name).matches()) {
            return !NO.contains(text(value)) && !isPast(value, times);
        }
        if (RESTRICTS_IF_FALSE.matcher(name).matches()) {
            return NO.contains(text(value));
        }
        return STATUS.matcher(name).matches()
                && BLOCKING_STATUS.matcher(text(value)).matches();
    }

    private static String text(SourceValue value) {
        return KnownField.fold(value.json().asString(""));
    }

    private static boolean isPast(SourceValue value, TimeParser times) {
        try {
            return times.read(value).isBefore(Instant.now());
        } catch (Problem notATime) {
            return false;
        }
    }
}
