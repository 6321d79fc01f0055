package dev.padron.http.openapi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.padron.operation.Endpoint;
import dev.padron.operation.Scope;
import dev.padron.problem.ErrorCode;
import dev.padron.storage.rocksdb.RocksDisk;
import dev.padron.testing.Caller;
import dev.padron.testing.DeclaredExample;
import dev.padron.testing.OpenApiContract;
import dev.padron.testing.Reply;
import dev.padron.testing.TestClock;
import dev.padron.testing.TestServer;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class OpenApiTest {
    private static TestServer server;
    private static JsonNode document;

    @BeforeAll
    static void fetchWithNoKey(@TempDir Path folder) {
        server = new TestServer(RocksDisk.openEngine(folder), new TestClock());
        document = new Caller(server.url(), Map.of())
                .get("/openapi.json")
                .expect(200)
                .json();
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @Test
    void aBodyIsMarkedAsRequiredOnlyIfTheCallIsRefusedWithoutOne() {
        Caller api = server.admin();
        api.post("/v1/users", "{'id': 'lily', 'userName': 'lily'}").expect(201);
        List<DeclaredExample> withBodies = DeclaredExample.all(server).stream()
                .filter(example -> !example.body().isEmpty())
                .toList();

        assertThat(withBodies).isNotEmpty().allSatisfy(example -> {
            JsonNode operation = document.get("paths")
                    .get(example.template())
                    .get(example.method().toLowerCase(Locale.ROOT));
            Reply reply = api.send(example.method(), example.target(), "");
            assertThat(operation.at("/requestBody/required").booleanValue())
                    .as("%s: %s", example, reply.text())
                    .isEqualTo(reply.status() == 400 || reply.status() == 422);
        });
    }

    @Test
    void everyRouteIsDescribedWithItsScopesAndNothingElseIs() {
        List<Endpoint> routes = server.node().router().endpoints().stream()
                .filter(route -> route.template().matches("/v1/.*|/metrics|/healthz|/readyz"))
                .toList();

        assertThat(document.findValues("operationId"))
                .as("operations with a summary")
                .hasSameSizeAs(routes);
        for (Endpoint route : routes) {
            JsonNode operation = document.get("paths")
                    .get(route.template().replace("*", ""))
                    .get(route.method().toLowerCase(Locale.ROOT));
            assertThat(operation
                            .get("security")
                            .valueStream()
                            .flatMap(one -> one.get("key").valueStream())
                            .map(scope -> Scope.parse(scope.asString())))
                    .containsExactlyInAnyOrderElementsOf(route.scopes());
            assertThat(operation.get("security").isEmpty())
                    .isEqualTo(route.scopes().isEmpty() && !route.operation().anyKey());
        }
    }

    @Test
    void referencesLeadSomewhereAndOperationsHaveNamesOfTheirOwn() {
        assertThat(document.findValuesAsString("$ref"))
                .allMatch(reference -> document.at(reference.substring(1)).isObject());
        assertThat(document.findValuesAsString("operationId")).doesNotHaveDuplicates();
    }

    @Test
    void theListsOfScopesAndCodesAreWhole() {
        assertThat(texts("/components/schemas/Scope/enum"))
                .isEqualTo(Stream.of(Scope.values()).map(Scope::toString).toList());
        assertThat(texts("/components/schemas/ErrorCode/enum"))
                .isEqualTo(
                        Stream.of(ErrorCode.values()).map(ErrorCode::spelling).toList());
    }

    @Test
    void includeListsTheUserComponents() {
        assertThat(texts("/components/schemas/Include/enum"))
                .contains("login", "roles", "securityQuestions", "organizations", "all");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            200 | {}                            | enabled
            200 | {"enabled": "yes"}            | boolean
            200 | {"enabled": true, "extra": 1} | extra
            201 | {"enabled": true}             | 201
            """)
    void anAnswerThatDoesNotFitFailsWhicheverTestGetsIt(int status, String body, String complaint) {
        OpenApiContract contract = new OpenApiContract(server.node().router().endpoints());

        assertThatThrownBy(() -> contract.check("GET", "/v1/users/7/enabled", "", status, "application/json", body))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining(complaint);
    }

    @Test
    void aDocumentIsReachedByAPathWhoseSlashesAGeneratedClientHasEncoded() {
        server.admin()
                .put("/v1/documents/breweries%2Fduvel", "{'city': 'Puurs'}")
                .expect(201);

        server.admin().get("/v1/documents/breweries/duvel").expectJson("{'city': 'Puurs'}");
        server.admin().get("/v1/documents/breweries/duvel%2Fbeers%2F1").expectProblem(422, "invalid", "slash");
    }

    private static List<String> texts(String pointer) {
        return document.at(pointer).valueStream().map(JsonNode::asString).toList();
    }
}
