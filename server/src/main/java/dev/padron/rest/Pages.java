package dev.padron.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.padron.json.Json;
import dev.padron.problem.Problem;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Cuts a listing into pages, and keeps their cursors opaque. */
public final class Pages {
    /** A page of large documents ends early, with a cursor. */
    private static final int MAX_PAGE_BYTES = 8 << 20;

    private Pages() {}

    /** Where the caller's cursor says to go on after; null on the first page. */
    public static @Nullable String position(Call call) {
        String cursor = call.query("cursor");
        try {
            return cursor == null || cursor.isEmpty()
                    ? null
                    : new String(Base64.getUrlDecoder().decode(cursor), UTF_8);
        } catch (IllegalArgumentException e) {
            throw Problem.malformed("cursor is not one that this server gave out");
        }
    }

    /** @param remaining what follows the caller's {@link #position}; only as much is read as the page needs */
    public static <T> Response of(
            Call call, Stream<T> remaining, Function<T, String> position, Function<T, JsonNode> show) {
        return of(call, remaining, position, show, Json.object());
    }

    /** @param extras fields to stand beside the items */
    public static <T> Response of(
            Call call,
            Stream<T> remaining,
            Function<T, String> position,
            Function<T, JsonNode> show,
            ObjectNode extras) {
        int limit = call.limit();
        List<JsonNode> items = new ArrayList<>();
        long bytes = 0;
        String last = "";
        Iterator<T> rest = remaining.iterator();
        while (items.size() < limit && bytes < MAX_PAGE_BYTES && rest.hasNext()) {
            T item = rest.next();
            // Kept as text, since a page of trees would take many times the room.
            byte[] shown = Json.bytes(show.apply(item));
            items.add(Json.verbatim(shown));
            bytes += shown.length;
            last = position.apply(item);
        }
        return Response.page(
                items,
                rest.hasNext() ? Base64.getUrlEncoder().withoutPadding().encodeToString(last.getBytes(UTF_8)) : null,
                extras);
    }
}
