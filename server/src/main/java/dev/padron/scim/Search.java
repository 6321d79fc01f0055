package dev.padron.scim;

import dev.padron.documents.DocumentPath;
import dev.padron.documents.View;
import dev.padron.documents.filter.FieldPath;
import dev.padron.documents.filter.Filter;
import dev.padron.documents.query.Ranking;
import dev.padron.documents.query.Sort;
import dev.padron.json.Json;
import dev.padron.problem.Problem;
import dev.padron.provisioning.Directory;
import dev.padron.scim.schema.Message;
import dev.padron.scim.schema.ScimError;
import dev.padron.scim.schema.Trim;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Gatherers;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Answers one page of a search, over one type of resource or, at the root, over each in turn. */
final class Search {
    private static final long MAX_PAGE_BYTES = 8L << 20;
    private static final int DESCRIBED_TOGETHER = 32;

    private final Listings listings;
    private final List<Endpoint> endpoints;
    private final Criteria criteria;
    private final Filter filter;
    private final List<Sort> sort;
    private final List<JsonNode> page = new ArrayList<>();
    private long pageBytes;

    Search(Listings listings, List<Endpoint> endpoints, Criteria criteria) {
        this.listings = listings;
        this.endpoints = endpoints;
        this.criteria = criteria;
        String text = criteria.filter();
        String sortBy = criteria.sortBy();
        filter = text == null ? Filter.everything() : ScimError.as("invalidFilter", () -> Filter.parse(text));
        sort = sortBy == null ? List.of() : List.of(new Sort(FieldPath.parse("sortBy", sortBy), criteria.descending()));
        filter.fields().forEach(field -> requireKnown(field, "invalidFilter", "filter"));
        sort.forEach(by -> requireKnown(by.field(), "invalidValue", "sortBy"));
        if (sortBy != null && endpoints.size() > 1) {
            throw Problem.invalid("sortBy needs one type of resource; search /Users or /Groups");
        }
    }

    ObjectNode run(View view) {
        int total = 0;
        int room = criteria.count();
        for (Endpoint endpoint : endpoints) {
            int offset = Math.max(0, criteria.startIndex() - 1 - total);
            Listing listing = listings.forPage(question(endpoint), offset, () -> matches(view, endpoint));
            fill(view, endpoint, listing.ids(offset, room));
            // A resource that was deleted since keeps its place, or the next page would repeat what took it.
            room -= Math.clamp(listing.size() - offset, 0, room);
            total += listing.size();
        }
        return Message.list(page, criteria.startIndex(), total);
    }

    private Stream<DocumentPath> matches(View view, Endpoint endpoint) {
        Directory directory = endpoint.client().directory();
        if (criteria.filter() == null && sort.isEmpty()) {
            return directory.all(view, endpoint.resources().kind());
        }
        Ranking ranking = ResourceCorpus.ranking(endpoint, filter, sort);
        return ScimError.as("tooMany", () -> directory.search(view, ranking)).stream();
    }

    /** The resources are read afresh, so one that has left the directory since the listing was made isn't shown. */
    private void fill(View view, Endpoint endpoint, Stream<String> ids) {
        Trim trim = criteria.trim(endpoint.type());
        endpoint.client()
                .directory()
                .fetch(
                        view,
                        ids.map(id -> DocumentPath.root(endpoint.resources().kind(), id)))
                .gather(Gatherers.windowFixed(DESCRIBED_TOGETHER))
                .flatMap(documents -> endpoint.resources().describe(view, documents).stream())
                .takeWhile(_ -> pageBytes < MAX_PAGE_BYTES)
                .forEach(resource -> {
                    endpoint.finish(view, resource, trim);
                    byte[] json = Json.bytes(resource);
                    pageBytes += json.length;
                    page.add(Json.verbatim(json));
                });
    }

    private Listings.Question question(Endpoint endpoint) {
        return new Listings.Question(
                endpoint.client().key().id(),
                endpoint.resources().kind(),
                criteria.filter(),
                criteria.sortBy(),
                criteria.descending());
    }

    private void requireKnown(FieldPath field, String scimType, String parameter) {
        if (endpoints.stream()
                .allMatch(endpoint -> endpoint.type().resolve(field).isEmpty())) {
            throw new ScimError(scimType, parameter + " names " + field + ", which is not in /Schemas");
        }
    }
}
