package dev.padron.roles;

import dev.padron.documents.Access;
import dev.padron.documents.Edit;
import dev.padron.documents.Names;
import dev.padron.documents.Part;
import dev.padron.documents.Shelf;
import dev.padron.documents.Slot;
import dev.padron.documents.View;
import dev.padron.problem.Problem;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Defines roles, and works out what a set of them permits. */
public final class Roles {
    private static final Part<Role> DEFINITIONS = Part.json("role", Part.Use.ORDINARY, Role.class);

    private Roles() {}

    public static @Nullable Role find(View view, String name) {
        return view.get(slot(name));
    }

    public static Role require(View view, String name) {
        Role role = find(view, name);
        if (role == null) {
            throw Problem.notFound("there is no role " + name);
        }
        return role;
    }

    public static Stream<Shelf.Item<Role>> list(View view, @Nullable String after) {
        return view.list(DEFINITIONS.all().after(after));
    }

    public static void define(Edit edit, String name, Role role) {
        if (reachable(role.includes(), included -> find(edit, included)).containsKey(name)
                || role.includes().contains(name)) {
            throw Problem.invalid("includes would make " + name + " include itself");
        }
        requireDefined(edit, "includes", role.includes());
        if (!role.equals(find(edit, name))) {
            edit.configure(slot(name), role);
            edit.announce("role-defined", "roles/" + name);
        }
    }

    /** Grants of the role stay where they are, and permit nothing while it is undefined. */
    public static void delete(Edit edit, String name) {
        require(edit, name);
        list(edit, null)
                .filter(other -> other.value().includes().contains(name))
                .findAny()
                .ifPresent(other -> {
                    throw Problem.conflict("the role " + other.id() + " includes " + name + "; change that first");
                });
        edit.configure(slot(name), null);
        edit.announce("role-deleted", "roles/" + name);
    }

    /** A role that is held already may stay, though it has been deleted since. */
    public static void requireGrantable(View view, List<String> roles, List<String> held) {
        requireDefined(
                view,
                "roles",
                roles.stream().filter(role -> !held.contains(role)).toList());
    }

    /** Catches a misspelled name, which would otherwise permit nothing and say nothing. */
    private static void requireDefined(View view, String field, Collection<String> names) {
        for (String name : names) {
            if (find(view, name) == null) {
                throw Problem.invalid(
                        field + " names the role " + name + ", which isn't defined; put it at /v1/roles first");
            }
        }
    }

    /** In alphabetical order. */
    public static SortedSet<String> permissions(Access access, Collection<String> names) {
        SortedSet<String> permissions = new TreeSet<>();
        reachable(names, name -> access.configured(slot(name)))
                .values()
                .forEach(role -> permissions.addAll(role.permissions()));
        return permissions;
    }

    private static Map<String, Role> reachable(Collection<String> names, Function<String, @Nullable Role> definitions) {
        Map<String, Role> found = new HashMap<>();
        Deque<String> toVisit = new ArrayDeque<>(names);
        while (!toVisit.isEmpty()) {
            String name = toVisit.pop();
            Role role = found.containsKey(name) ? null : definitions.apply(name);
            if (role != null) {
                found.put(name, role);
                toVisit.addAll(role.includes());
            }
        }
        return found;
    }

    private static Slot<Role> slot(String name) {
        return DEFINITIONS.at(Names.requireId("a role's name", name));
    }
}
