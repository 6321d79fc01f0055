package dev.padron.sessions;

import dev.padron.documents.Edit;
import dev.padron.documents.Packer;
import dev.padron.documents.Part;
import dev.padron.documents.Slot;
import dev.padron.documents.Unpacker;
import dev.padron.documents.View;
import dev.padron.settings.Settings;
import java.time.Instant;
import java.util.Objects;

/**
 * The sessions that earlier settings have ended. Shorter settings end sessions without rewriting them, so without this
 * a return to longer ones would bring them back.
 */
public record Lapsed(Instant usedBy, Instant anonymousUsedBy, Instant createdBy) {
    private static final Lapsed NONE = new Lapsed(Instant.EPOCH, Instant.EPOCH, Instant.EPOCH);

    private static final Slot<Lapsed> STORED = Part.of(
                    "lapsed-sessions", Part.Use.ORDINARY, Lapsed::encode, Lapsed::decode)
            .at("all");

    /** To be called in the commit that changes the settings, before it does. */
    public static void note(Edit edit) {
        Settings.Sessions rules = Settings.in(edit).sessions();
        Lapsed known = Objects.requireNonNullElse(edit.get(STORED), NONE);
        edit.configure(
                STORED,
                new Lapsed(
                        later(known.usedBy, rules.idle().before(edit.now())),
                        later(known.anonymousUsedBy, rules.anonymousIdle().before(edit.now())),
                        later(known.createdBy, rules.lifetime().before(edit.now()))));
    }

    static boolean includes(View view, Session session) {
        Lapsed lapsed = Objects.requireNonNullElse(view.access().configured(STORED), NONE);
        Instant usedBy = session.user() == null ? lapsed.anonymousUsedBy : lapsed.usedBy;
        return !session.lastUsed().isAfter(usedBy) || !session.created().isAfter(lapsed.createdBy);
    }

    private static Instant later(Instant one, Instant other) {
        return one.isAfter(other) ? one : other;
    }

    private byte[] encode() {
        return new Packer(24).time(usedBy).time(anonymousUsedBy).time(createdBy).toBytes();
    }

    private static Lapsed decode(byte[] stored) {
        Unpacker in = new Unpacker(stored);
        return new Lapsed(in.time(), in.time(), in.time());
    }
}
