package dev.padron.promises;

import static org.assertj.core.api.Assertions.assertThat;

import dev.padron.testing.Caller;
import dev.padron.testing.Reply;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.Set;

/** Writes one register, and remembers what it was told. It sends each serial until that is answered. */
final class Writer {
    enum Outcome {
        ANSWERED,
        /** The server said that nothing was written. */
        REFUSED,
        UNKNOWN
    }

    private final Register register;
    private final Set<String> stamps = new HashSet<>();
    private int answered;
    private boolean nextMayBeStored;

    Writer(Register register) {
        this.register = register;
    }

    Outcome write(Caller api) {
        Outcome outcome = send(api);
        switch (outcome) {
            case ANSWERED -> {
                answered++;
                nextMayBeStored = false;
            }
            case UNKNOWN -> nextMayBeStored = true;
            case REFUSED -> {}
        }
        return outcome;
    }

    /** The serial that is stored, which must be the last one answered, or the next if its outcome is unknown. */
    int stored(Caller api) {
        if (register.holds().test(api, answered)) {
            return answered;
        }
        assertThat(nextMayBeStored && register.holds().test(api, answered + 1))
                .as("%s holds write %d, the last that was answered", register.name(), answered)
                .isTrue();
        return answered + 1;
    }

    /** Earlier writes have been overwritten, so it is the change feed that shows them. */
    void assertListedIn(Set<String> feedStamps) {
        stamps.removeAll(feedStamps);
        assertThat(stamps)
                .as("answered writes of %s that the feed lacks", register.name())
                .isEmpty();
    }

    private Outcome send(Caller api) {
        Reply reply;
        try {
            reply = register.write().apply(api, answered + 1);
        } catch (UncheckedIOException noAnswer) {
            return Outcome.UNKNOWN;
        }
        if (reply.status() == 503) {
            assertThat(reply.header("Retry-After")).isNotNull();
            return reply.at("/code").equals("unavailable") ? Outcome.REFUSED : Outcome.UNKNOWN;
        }
        boolean wasDeletedByTheLastTry = nextMayBeStored && reply.status() == 404;
        assertThat(reply.status() < 300 || wasDeletedByTheLastTry)
                .as("%s was answered %s", register.name(), reply.text())
                .isTrue();
        if (register.isInFeed() && !nextMayBeStored) {
            stamps.add(reply.header("Consistency-Token"));
        }
        return Outcome.ANSWERED;
    }
}
