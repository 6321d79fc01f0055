package dev.padron.scim;

import dev.padron.keys.Scope;
import dev.padron.problem.Problem;
import dev.padron.rest.Call;
import dev.padron.rest.Route;
import dev.padron.rest.Routes;
import dev.padron.scim.schema.Message;
import dev.padron.scim.schema.ResourceType;
import dev.padron.scim.schema.Trim;
import dev.padron.users.Passwords;
import java.time.InstantSource;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import tools.jackson.databind.node.ObjectNode;

/** The routes of RFC 7644 section 3.2. */
public final class ScimRoutes {
    static final String BASE = "/scim/v2";

    private final Routes routes;
    private final Passwords passwords;
    private final Listings listings;

    private ScimRoutes(Routes routes, Passwords passwords, InstantSource clock) {
        this.routes = routes;
        this.passwords = passwords;
        this.listings = new Listings(clock);
    }

    public static void addTo(Routes routes, Passwords passwords, InstantSource clock) {
        routes.errorsUnder(BASE, problem -> Outcome.of(problem).toResponse());
        new ScimRoutes(routes, passwords, clock).addAll();
    }

    private void addAll() {
        addResources(ResourceType.USER, this::users);
        addResources(ResourceType.GROUP, ScimRoutes::groups);
        add("POST", "/.search", (call, client) -> search(client, everything(client), Criteria.inBody(call)));
        add("POST", "/Bulk", (call, client) -> Outcome.ok(new Bulk(everything(client), call.body()).run()));
        add("GET", "/ServiceProviderConfig", (_, client) -> Outcome.ok(new Discovery(client).configuration()));
        addCatalogue("/ResourceTypes", Discovery::resourceTypes);
        addCatalogue("/Schemas", Discovery::schemas);
        add("GET", "/Me", (_, _) -> Outcome.error(501, null, "an API key stands for no user"));
    }

    private void addResources(ResourceType type, Function<Client, Endpoint> at) {
        String all = type.endpoint();
        String one = all + "/{id}";
        Function<Call, Trim> trim = call -> Criteria.inQuery(call).trim(type);
        add("GET", all, (call, client) -> search(client, List.of(at.apply(client)), Criteria.inQuery(call)));
        add(
                "POST",
                all + "/.search",
                (call, client) -> search(client, List.of(at.apply(client)), Criteria.inBody(call)));
        add("POST", all, (call, client) -> at.apply(client).create(call.body(), trim.apply(call)));
        add("GET", one, (call, client) -> at.apply(client).read(call.param("id"), trim.apply(call)));
        add(
                "PUT",
                one,
                (call, client) -> at.apply(client)
                        .replace(call.param("id"), call.header("If-Match"), call.body(), trim.apply(call)));
        add(
                "PATCH",
                one,
                (call, client) -> at.apply(client)
                        .patch(call.param("id"), call.header("If-Match"), call.body(), trim.apply(call)));
        add("DELETE", one, (call, client) -> at.apply(client).delete(call.param("id"), call.header("If-Match")));
    }

    private void addCatalogue(String path, Function<Discovery, List<ObjectNode>> catalogue) {
        add("GET", path, (call, client) -> {
            if (call.query("filter") != null) {
                throw Problem.forbidden(path + " can't be filtered");
            }
            List<ObjectNode> entries = catalogue.apply(new Discovery(client));
            return Outcome.ok(Message.list(entries, 1, entries.size()));
        });
        add(
                "GET",
                path + "/{id}",
                (call, client) -> catalogue.apply(new Discovery(client)).stream()
                        .filter(entry -> entry.get("id").stringValue().equalsIgnoreCase(call.param("id")))
                        .findAny()
                        .map(Outcome::ok)
                        .orElseThrow(() -> Problem.notFound(path + " has no such entry")));
    }

    private void add(String method, String path, BiFunction<Call, Client, Outcome> handler) {
        boolean listsMany = path.equals("/Bulk") || path.startsWith(ResourceType.GROUP.endpoint());
        routes.add(new Route(
                method,
                BASE + path,
                Set.of(Scope.SCIM),
                call -> Outcome.from(() -> handler.apply(call, Client.of(call))).toResponse(),
                listsMany ? Route.LARGE_BODY_BYTES : Route.USUAL_BODY_BYTES));
    }

    private Outcome search(Client client, List<Endpoint> endpoints, Criteria criteria) {
        return Outcome.ok(client.access().snapshot(new Search(listings, endpoints, criteria)::run));
    }

    private List<Endpoint> everything(Client client) {
        return List.of(users(client), groups(client));
    }

    private Endpoint users(Client client) {
        return new Endpoint(client, new UserResources(client, passwords));
    }

    private static Endpoint groups(Client client) {
        return new Endpoint(client, new GroupResources(client));
    }
}
