package dev.padron.audit;

import dev.padron.documents.Access;
import dev.padron.documents.Chore;
import dev.padron.documents.Edit;
import dev.padron.documents.Journal;
import dev.padron.documents.View;
import dev.padron.settings.Settings;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps acts for as long as the settings say. Nothing else changes or removes one. */
public final class Trail {
    private static final Journal<Act> ACTS = new Journal<>("audit", Act.class);
    private static final String BY_KEY = "key/";
    private static final String BY_TARGET = "target/";

    private Trail() {}

    public static void add(Edit edit, Act act) {
        List<String> labels = new ArrayList<>(List.of(BY_KEY + act.key()));
        act.subjects().forEach(subject -> labels.add(BY_TARGET + subject));
        ACTS.add(edit, act, labels);
    }

    /** Newest first, narrowed to a target, a key's id or both where they are given. */
    public static Stream<Journal.Line<Act>> read(
            View view, @Nullable String target, @Nullable String key, @Nullable String after) {
        String label = target != null ? BY_TARGET + target : key != null ? BY_KEY + key : null;
        return ACTS.read(view, label, cutoff(view.access()), after)
                .filter(line -> key == null || line.value().key().equals(key));
    }

    public static Chore chore() {
        return new Chore("forget old acts", ACTS.sweep(Trail::cutoff));
    }

    private static Instant cutoff(Access access) {
        return Settings.of(access).audit().keptFor().before(access.database().now());
    }
}
