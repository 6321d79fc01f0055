package dev.padron.client;

import dev.padron.client.transport.Request.Effect;
import java.time.Instant;
import java.time.Period;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** API keys, settings, kinds and retention. */
@CheckReturnValue
public final class Admin {
    private static final Url KEYS = Url.of("keys");
    private static final Url SETTINGS = Url.of("settings");
    private static final Url KINDS = Url.of("kinds");

    public record Key(String id, String name, List<String> scopes, Instant createdAt) {}

    /** @param key the secret, which no later call shows */
    public record NewKey(String id, String key) {
        @Override
        public String toString() {
            return "NewKey[id=" + id + "]";
        }
    }

    public record Inactive(String id, Instant lastActive) {}

    private final Cluster cluster;

    Admin(Cluster cluster) {
        this.cluster = cluster;
    }

    public Call<NewKey> createKey(String name, List<String> scopes) {
        return cluster.post(KEYS, Effect.ONCE, Json.object("scopes", scopes).put("name", name))
                .as(NewKey.class);
    }

    public Call<List<Key>> keys() {
        return cluster.get(KEYS).list("items", Key.class);
    }

    public Call<Done> revokeKey(String id) {
        return cluster.delete(KEYS.then(id)).done();
    }

    public Call<JsonNode> settings() {
        return cluster.get(SETTINGS).as(JsonNode.class);
    }

    public Call<Done> patchSettings(Object patch) {
        return cluster.patch(SETTINGS, patch).done();
    }

    /** The engine, its mode and its lag, as whichever node answers sees them. */
    public Call<JsonNode> status() {
        return cluster.get(Url.of("status")).as(JsonNode.class);
    }

    public Call<Kind> kind(String name) {
        return cluster.get(KINDS.then(name)).as(Kind.class);
    }

    /**
     * Changes what is declared for a kind. New indexes are built in the background.
     *
     * @param patch a merge patch of {@code indexes}, {@code unique}, {@code schema} and {@code history}
     */
    public Call<Kind> declare(String name, Object patch) {
        return cluster.patch(KINDS.then(name), patch).as(Kind.class);
    }

    /** The users whom this period of retention would delete. */
    public Pages<Inactive> inactiveFor(Period period) {
        return Pages.of(
                cluster.get(Url.of("retention/preview").with("inactiveFor", period))
                        .slow(),
                Inactive.class);
    }
}
