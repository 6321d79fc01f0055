package dev.padron.users;

import dev.padron.documents.DocumentPath;
import dev.padron.documents.Edit;
import dev.padron.documents.Part;
import dev.padron.documents.Slot;
import dev.padron.documents.View;
import dev.padron.roles.Roles;
import java.util.List;

/** The roles that a user holds everywhere, as against in one organisation. */
public final class Grants {
    public record Granted(List<String> roles) {}

    private static final Part<Granted> GRANTED = Part.json("roles", Part.Use.POPULAR, Granted.class);

    private Grants() {}

    public static Slot<Granted> slot(DocumentPath user) {
        return GRANTED.in(user);
    }

    public static List<String> of(View view, DocumentPath user) {
        Granted granted = view.get(GRANTED.in(user));
        return granted == null ? List.of() : granted.roles();
    }

    /** One list for each of some users who lie close together, in order. */
    public static List<List<String>> ofNeighbours(View view, List<DocumentPath> users) {
        return view.getAcross(GRANTED, users).stream()
                .map(granted -> granted == null ? List.<String>of() : granted.roles())
                .toList();
    }

    public static void set(Edit edit, DocumentPath user, List<String> roles) {
        Users.profile(edit, user);
        List<String> before = of(edit, user);
        if (!before.equals(roles)) {
            store(edit, user, before, roles);
            edit.announce("roles-changed", user.toString());
        }
    }

    static void store(Edit edit, DocumentPath user, List<String> before, List<String> roles) {
        Roles.requireGrantable(edit, roles, before);
        edit.put(GRANTED.in(user), new Granted(roles));
    }
}
