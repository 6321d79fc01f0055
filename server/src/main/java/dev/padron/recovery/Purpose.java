package dev.padron.recovery;

import dev.padron.json.Fields;
import java.time.Duration;
import java.util.Locale;

/** What a token is good for, and for how long unless its issuer says otherwise. */
public enum Purpose {
    RESET_PASSWORD(Duration.ofHours(1)),
    VERIFY_EMAIL(Duration.ofDays(1)),
    VERIFY_PHONE(Duration.ofHours(1)),
    CHANGE_EMAIL(Duration.ofDays(1));

    private final Duration lifetime;

    Purpose(Duration lifetime) {
        this.lifetime = lifetime;
    }

    public static Purpose read(Fields fields) {
        for (Purpose purpose : values()) {
            if (purpose.spelling().equals(fields.text("purpose"))) {
                return purpose;
            }
        }
        throw fields.invalid("purpose", "must be reset-password, verify-email, verify-phone or change-email");
    }

    Duration lifetime() {
        return lifetime;
    }

    public String spelling() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
