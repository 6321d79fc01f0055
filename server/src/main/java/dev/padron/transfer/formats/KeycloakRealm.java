package dev.padron.transfer.formats;

import dev.padron.json.Fields;
import dev.padron.json.Json;
import dev.padron.problem.Problem;
import dev.padron.transfer.files.Row;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** A realm's roles and groups. A client's role is named {@code client:role}. */
final class KeycloakRealm {
    /** @param roles what its members hold, through it or through the groups above it */
    record Group(String id, ObjectNode organization, Set<String> roles) {}

    private final Map<String, List<String>> includesByRole = new LinkedHashMap<>();
    private final Map<String, Group> groupsByPath = new LinkedHashMap<>();

    void add(Fields realm) {
        if (realm.has("roles")) {
            Fields roles = realm.object("roles");
            roles.objects("realm").forEach(role -> addRole(name("", role.text("name")), role));
            for (String client : clients(roles, "client")) {
                roles.object("client").objects(client).forEach(role -> addRole(name(client, role.text("name")), role));
            }
        }
        realm.objects("groups").forEach(group -> addGroup(group, "", null));
    }

    /** Each role follows those that it includes, and each organisation its parent. */
    void define(Row.Place place, Sink sink) {
        Set<String> defined = new HashSet<>();
        includesByRole.keySet().forEach(role -> define(role, defined, place, sink));
        for (Group group : groupsByPath.values()) {
            sink.accept("organizations", definition(place, group.id(), group.organization()));
        }
    }

    Group group(String path) {
        Group group = groupsByPath.get(path.startsWith("/") ? path : "/" + path);
        if (group == null) {
            throw Problem.invalid("the group " + path + " is not defined; import the realm's file along with this one");
        }
        return group;
    }

    /** The roles that are granted to a user or a group itself. */
    static List<String> grantedTo(Fields holder) {
        return roleNames(holder, "realmRoles", "clientRoles");
    }

    private void addRole(String name, Fields role) {
        includesByRole.put(
                name, role.has("composites") ? roleNames(role.object("composites"), "realm", "client") : List.of());
    }

    private void addGroup(Fields group, String parentPath, @Nullable Group parent) {
        String path = group.has("path") ? group.text("path") : parentPath + "/" + group.text("name");
        ObjectNode organization = Json.object().put("name", group.text("name")).put("path", path);
        Set<String> roles = new LinkedHashSet<>(grantedTo(group));
        if (parent != null) {
            organization.put("parent", parent.id());
            roles.addAll(parent.roles());
        }
        if (group.has("attributes") && !group.value("attributes").isEmpty()) {
            organization.set("attributes", group.value("attributes"));
            Secrets.remove(organization, _ -> {});
        }
        String id = group.has("id") ? group.text("id") : name("", path.substring(1));
        Group added = new Group(id, organization, roles);
        groupsByPath.put(path, added);
        group.objects("subGroups").forEach(child -> addGroup(child, path, added));
    }

    private void define(String role, Set<String> defined, Row.Place place, Sink sink) {
        if (defined.add(role)) {
            List<String> includes = includesByRole.getOrDefault(role, List.of());
            includes.forEach(included -> define(included, defined, place, sink));
            sink.accept("roles", definition(place, role, Json.object().set("includes", Json.strings(includes))));
        }
    }

    private static Row definition(Row.Place place, String id, ObjectNode body) {
        return new Row.Good(place, Json.object().put("id", id).set("body", body));
    }

    private static List<String> roleNames(Fields holder, String realmList, String clientLists) {
        List<String> names = new ArrayList<>();
        holder.texts(realmList).forEach(role -> names.add(name("", role)));
        for (String client : clients(holder, clientLists)) {
            holder.object(clientLists).texts(client).forEach(role -> names.add(name(client, role)));
        }
        return names;
    }

    private static Iterable<String> clients(Fields holder, String name) {
        return holder.has(name) ? holder.object(name).json().propertyNames() : List.of();
    }

    /** A client's id may be a URL, and a role's name can't hold a slash. */
    private static String name(String client, String role) {
        return (client.isEmpty() ? role : client + ":" + role).replace('/', '|');
    }
}
