package dev.padron.scim;

import static org.assertj.core.api.Assertions.assertThat;

import dev.padron.testing.Reply;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A client that pages by {@code startIndex} sees every user who exists throughout. */
class PagingTest extends ScimTest {
    @Test
    void deletionsAndAnotherNodeHideNobody() {
        String key = api.post("/v1/keys", "{'name': 'idp', 'scopes': ['scim'], 'organization': 'acme'}")
                .at("/key");
        for (String order : List.of("", "&filter=userName%20pr", "&sortBy=userName&sortOrder=descending")) {
            List<String> ids = provision(7);
            List<String> seen = new ArrayList<>();
            int total = 1;
            while (seen.size() < total) {
                Reply page = withKey(key).get("/Users?count=3&startIndex=" + (seen.size() + 1) + order);
                total = Integer.parseInt(page.at("/totalResults"));
                seen.addAll(each(page, "id"));
                each(page, "id").forEach(id -> api.delete("/v1/users/" + id).expect(204));
                if (seen.size() == 3 && order.isEmpty()) {
                    restart();
                }
            }
            assertThat(seen).as(order).containsExactlyInAnyOrderElementsOf(ids);
        }
    }

    @Test
    void aSecondClientWithTheSameKeyHidesNobodyFromTheFirst() {
        List<String> ids = provision(6).stream().sorted().toList();
        scim.get("/Users?count=2").expect(200);
        scim.delete("/Users/" + ids.getFirst()).expect(204);
        scim.get("/Users?count=2").expect(200);

        assertThat(each(scim.get("/Users?count=2&startIndex=3"), "id")).isEqualTo(ids.subList(2, 4));
        assertThat(each(scim.get("/Users?count=2&startIndex=3"), "id"))
                .as("a retry")
                .isEqualTo(ids.subList(2, 4));
    }

    @Test
    void aSlowClientKeepsItsPlaceWhileAnotherReadsManyPages() {
        List<String> ids = provision(44).stream().sorted().toList();
        scim.get("/Users?count=3").expect(200);
        scim.delete("/Users/" + ids.getFirst()).expect(204);
        for (int start = 1; start < 40; start += 2) {
            scim.get("/Users?count=2&startIndex=" + start).expect(200);
        }

        assertThat(each(scim.get("/Users?count=3&startIndex=4"), "id")).isEqualTo(ids.subList(3, 6));
    }

    @Test
    void anAbandonedPassDoesNotShiftAPageOfNewerUsers() {
        List<String> old = provision(20);
        scim.get("/Users?count=3").expect(200);
        old.forEach(id -> api.delete("/v1/users/" + id).expect(204));
        clock.advance("PT1M");
        List<String> ids = provision(3);

        Reply page = scim.get("/Users?startIndex=4");

        expectAt(page, "/totalResults", "" + ids.size());
        expectAt(page, "/Resources", "[]");
    }

    @Test
    void aListThatIfMatchRefusesStoresNoBookmark() {
        provision(5);
        long commits = server.node().database().store().counts().commits();

        scim.with("If-Match", "\"1\"").get("/Users?count=2").expect(412);

        assertThat(server.node().database().store().counts().commits()).isEqualTo(commits);
        scim.with("If-Match", "*").get("/Users?count=2").expect(200);
    }
}
