package dev.padron.organizations;

import dev.padron.documents.Document;
import dev.padron.documents.DocumentPath;
import dev.padron.documents.Edit;
import dev.padron.documents.Part;
import dev.padron.documents.Shelf;
import dev.padron.documents.Slot;
import dev.padron.documents.View;
import dev.padron.roles.Roles;
import dev.padron.users.Grants;
import dev.padron.users.Users;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Who belongs to which organisation. Each membership is stored on both sides, so either lists it at the same cost. */
public final class Memberships {
    public record Membership(String organization, String userId, List<String> roles) {}

    private static final Part<Membership> MEMBERS =
            Part.json("member", Part.Use.ORDINARY, Membership.class).twinned(Memberships::userSide);
    private static final Part<Membership> MEMBER_OF = Part.json("member-of", Part.Use.ORDINARY, Membership.class)
            .twinned(membership -> MEMBERS.in(Organizations.path(membership.organization()), membership.userId()));

    private Memberships() {}

    /** Null if the user isn't a member, or either of the two doesn't exist. */
    public static @Nullable Membership find(View view, DocumentPath organization, DocumentPath user) {
        Slot<Membership> slot = MEMBER_OF.in(user, organization.id());
        view.prefetch(List.of(organization, user), List.of(slot));
        return view.get(organization) == null || view.get(user) == null ? null : view.get(slot);
    }

    /** Adds the user, or changes the roles that the user holds there. */
    public static Membership put(Edit edit, DocumentPath organization, DocumentPath user, List<String> roles) {
        Membership before = find(edit, organization, user);
        Organizations.require(edit, organization);
        Users.profile(edit, user);
        Membership membership = new Membership(organization.id(), user.id(), roles);
        if (!membership.equals(before)) {
            Roles.requireDefined(
                    edit,
                    "roles",
                    roles.stream()
                            .filter(role -> before == null || !before.roles().contains(role))
                            .toList());
            edit.put(MEMBERS.in(organization, user.id()), membership);
            edit.put(userSide(membership), membership);
            edit.announce(before == null ? "member-added" : "member-changed", organization + "/members/" + user.id());
        }
        return membership;
    }

    /** Does nothing if the user isn't a member. */
    public static void remove(Edit edit, DocumentPath organization, DocumentPath user) {
        if (find(edit, organization, user) != null) {
            edit.delete(MEMBER_OF.in(user, organization.id()));
            edit.announce("member-removed", organization + "/members/" + user.id());
        }
    }

    /** In the order of the users' ids. */
    public static Stream<Membership> in(View view, DocumentPath organization, @Nullable String afterUserId) {
        return whereOtherSideExists(view, MEMBERS.allIn(organization).after(afterUserId), Users::path);
    }

    /** In the order of the organisations' ids. */
    public static Stream<Membership> of(View view, DocumentPath user, @Nullable String afterOrganization) {
        return whereOtherSideExists(view, MEMBER_OF.allIn(user).after(afterOrganization), Organizations::path);
    }

    /** Those of each user from the first to the last, found together. */
    public static Map<DocumentPath, List<Membership>> ofAll(View view, DocumentPath firstUser, DocumentPath lastUser) {
        Map<DocumentPath, List<Membership>> found = view.listAcross(MEMBER_OF, firstUser, lastUser);
        List<DocumentPath> organizations = found.values().stream()
                .flatMap(List::stream)
                .map(membership -> Organizations.path(membership.organization()))
                .distinct()
                .toList();
        Set<String> living = organizations.stream()
                .gather(Gatherers.windowFixed(32))
                .flatMap(window -> view.getAll(window).stream().flatMap(Stream::ofNullable))
                .map(organization -> organization.path().id())
                .collect(Collectors.toSet());
        found.values().forEach(its -> its.removeIf(membership -> !living.contains(membership.organization())));
        return found;
    }

    /** What a user may do: everywhere, and in the given organisation. Roles aren't inherited from its parent. */
    public static SortedSet<String> permissions(View view, DocumentPath user, @Nullable DocumentPath organization) {
        List<String> roles = new ArrayList<>(Grants.of(view, user));
        Membership membership = organization == null ? null : find(view, organization, user);
        if (membership != null) {
            roles.addAll(membership.roles());
        }
        return Roles.permissions(view.access(), roles);
    }

    /** A large erasure takes several steps, and until its last some memberships are still stored. */
    private static Stream<Membership> whereOtherSideExists(
            View view, Shelf<Membership> shelf, Function<String, DocumentPath> otherSide) {
        return view.list(shelf).gather(Gatherers.windowFixed(32)).flatMap(window -> {
            List<@Nullable Document> others = view.getAll(
                    window.stream().map(item -> otherSide.apply(item.id())).toList());
            return IntStream.range(0, window.size())
                    .filter(index -> others.get(index) != null)
                    .mapToObj(index -> window.get(index).value());
        });
    }

    private static Slot<Membership> userSide(Membership membership) {
        return MEMBER_OF.in(Users.path(membership.userId()), membership.organization());
    }
}
