package dev.padron.roles;

import static org.assertj.core.api.Assertions.assertThat;

import dev.padron.testing.ApiTest;
import dev.padron.testing.Race;
import dev.padron.testing.Reply;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RolesTest extends ApiTest {
    @BeforeEach
    void defineRoles() {
        api.put("/v1/roles/viewer", "{'permissions': ['posts:read']}").expect(201);
        api.put("/v1/roles/editor", "{'permissions': ['posts:write'], 'includes': ['viewer']}")
                .expect(201);
    }

    @Test
    void permissionsFollowIncludedRolesAndTheirChanges() {
        String user = "/v1/users/" + createUser("{'userName': 'mira'}");
        api.put(user + "/roles", "{'roles': ['editor']}").expectJson("{'roles': ['editor']}");
        api.get(user + "/permissions").expectJson("{'permissions': ['posts:read', 'posts:write']}");

        api.put("/v1/roles/viewer", "{'permissions': ['pages:read']}").expect(200);
        api.get(user + "/permissions").expectJson("{'permissions': ['pages:read', 'posts:write']}");

        api.delete("/v1/roles/editor").expect(204);
        api.get(user + "/permissions").expectJson("{'permissions': []}");
    }

    @Test
    void cyclesAndDanglingIncludesAreRefused() {
        api.put("/v1/roles/viewer", "{'includes': ['editor']}").expectProblem(422, "invalid", "itself");
        api.put("/v1/roles/new", "{'includes': ['new']}").expectProblem(422, "invalid", "itself");
        api.put("/v1/roles/new", "{'includes': ['nope']}").expectProblem(422, "invalid", "nope");
        api.delete("/v1/roles/viewer").expectProblem(409, "conflict", "editor");
    }

    @Test
    void racingDefinitionsCantCloseACycle() {
        List<String> names = List.of("a", "b");
        names.forEach(name -> api.put("/v1/roles/" + name, "{}").expect(201));

        List<Integer> statuses = Race.of(
                2,
                racer -> api.put("/v1/roles/" + names.get(racer), "{'includes': ['%s']}", names.get(1 - racer))
                        .status());

        assertThat(statuses).containsExactlyInAnyOrder(200, 422);
    }

    @Test
    void rolesAreListedInPages() {
        Reply first = api.get("/v1/roles?limit=1");
        Reply last = api.get("/v1/roles?limit=1&cursor=" + first.at("/cursor"));

        assertThat(first.items("/name")).containsExactly("editor");
        assertThat(last.items("/name")).containsExactly("viewer");
        assertThat(last.json().has("cursor")).isFalse();
    }
}
