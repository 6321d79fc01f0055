package dev.padron.users;

import static java.util.Objects.requireNonNull;

import dev.padron.credentials.Digests;
import dev.padron.credentials.Tokens;
import dev.padron.credentials.Totp;
import dev.padron.documents.DocumentPath;
import dev.padron.documents.Edit;
import dev.padron.documents.Part;
import dev.padron.documents.View;
import dev.padron.json.Fields;
import dev.padron.problem.Problem;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A user's authenticator app, and the recovery codes that stand in for it. */
public final class SecondFactors {
    private static final int RECOVERY_CODES = 10;
    private static final Duration TIME_TO_CONFIRM = Duration.ofHours(1);

    /** @param recoveryCodes digests of the unused ones */
    public record Factor(Totp totp, long lastUsedStep, List<String> recoveryCodes) {}

    /** An enrolment changes nothing until a code from it is confirmed. */
    record Enrolment(Totp totp, Instant expiresAt) {}

    public sealed interface Code {
        record OneTime(String digits) implements Code {}

        record Recovery(String text) implements Code {}

        static @Nullable Code read(Fields fields) {
            if (fields.has("totp") && fields.has("recoveryCode")) {
                throw Problem.invalid("send either totp or recoveryCode");
            }
            if (fields.has("totp")) {
                return new OneTime(fields.text("totp"));
            }
            return fields.has("recoveryCode") ? new Recovery(fields.text("recoveryCode")) : null;
        }
    }

    private static final Part<Factor> FACTOR = Part.json("second-factor", Part.Use.ORDINARY, Factor.class);
    private static final Part<Enrolment> ENROLMENT =
            Part.json("enrolment", Part.Use.ORDINARY, Enrolment.class).expiring(Enrolment::expiresAt);

    private SecondFactors() {}

    public static @Nullable Factor of(View view, DocumentPath user) {
        return view.get(FACTOR.in(user));
    }

    public static Totp enrol(Edit edit, DocumentPath user) {
        Users.profile(edit, user);
        Totp totp = Totp.fresh();
        edit.put(ENROLMENT.in(user), new Enrolment(totp, edit.now().plus(TIME_TO_CONFIRM)));
        return totp;
    }

    /** Turns the enrolled factor on, in place of any other, and returns its recovery codes. */
    public static List<String> confirm(Edit edit, DocumentPath user, String code) {
        Users.loginRecord(edit, user);
        Enrolment enrolment = edit.get(ENROLMENT.in(user));
        if (enrolment == null) {
            throw Problem.conflict("no enrolment is waiting to be confirmed; start one first");
        }
        LoginRecord login = Guesses.admit(edit, user);
        Long step = enrolment.totp().stepOf(code, edit.now(), 0);
        if (step == null) {
            throw Guesses.countAndDeny(edit, user, login);
        }
        edit.delete(ENROLMENT.in(user));
        set(edit, user, new Factor(enrolment.totp(), step, List.of()));
        return renewRecoveryCodes(edit, user);
    }

    /** Replaces all recovery codes. Each has 120 random bits, so a fast digest is enough to store it. */
    public static List<String> renewRecoveryCodes(Edit edit, DocumentPath user) {
        Users.profile(edit, user);
        Factor factor = of(edit, user);
        if (factor == null) {
            throw Problem.conflict("the user has no second factor");
        }
        List<String> codes = Stream.generate(SecondFactors::newRecoveryCode)
                .limit(RECOVERY_CODES)
                .toList();
        List<String> digests = codes.stream().map(SecondFactors::digest).toList();
        edit.put(FACTOR.in(user), new Factor(factor.totp(), factor.lastUsedStep(), digests));
        edit.announce("recovery-codes-renewed", user.toString());
        return codes;
    }

    /** Sets or, given null, removes the factor. */
    public static void set(Edit edit, DocumentPath user, @Nullable Factor factor) {
        edit.put(LoginRecord.slot(user), Users.loginRecord(edit, user).withSecondFactor(factor != null));
        if (factor == null) {
            edit.delete(FACTOR.in(user));
            edit.delete(ENROLMENT.in(user));
        } else {
            edit.put(FACTOR.in(user), factor);
        }
        edit.announce("second-factor-changed", user.toString());
    }

    /** Stores the factor that a new user brings from another system. */
    static void adopt(Edit edit, DocumentPath user, Totp totp) {
        edit.put(FACTOR.in(user), new Factor(totp, 0, List.of()));
    }

    /** Tells whether the code is right, and if so sees to it that it won't be again. */
    static boolean spend(Edit edit, DocumentPath user, Code code) {
        Factor factor = requireNonNull(of(edit, user));
        List<String> unused = new ArrayList<>(factor.recoveryCodes());
        Long lastUsedStep = switch (code) {
            case Code.OneTime(String digits) -> factor.totp().stepOf(digits, edit.now(), factor.lastUsedStep());
            case Code.Recovery(String text) -> unused.remove(digest(text)) ? Long.valueOf(factor.lastUsedStep()) : null;
        };
        if (lastUsedStep != null) {
            edit.put(FACTOR.in(user), new Factor(factor.totp(), lastUsedStep, unused));
        }
        return lastUsedStep != null;
    }

    private static String newRecoveryCode() {
        return HexFormat.of().formatHex(Tokens.randomBytes(15)).replaceAll("(.{5})(?=.)", "$1-");
    }

    private static String digest(String recoveryCode) {
        return Digests.fingerprint(recoveryCode.replaceAll("[\\s-]", "").toLowerCase(Locale.ROOT));
    }
}
