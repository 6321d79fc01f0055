package dev.padron.bench.workloads;

import dev.padron.bench.load.Call;
import dev.padron.bench.population.Person;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/** The calls of the overload, soak and expiry runs. */
public final class Strains {
    /** So few that each is checked often enough to stay alive. */
    private static final int SESSIONS = 50;

    private final Stage stage;
    private final List<Call> sessionChecks;

    /** Work that costs the server far more than its caller, so that one machine can both send too much and serve it. */
    public record Costly(String name, Supplier<Call> calls) {}

    public Strains(Stage stage) {
        this.stage = stage;
        List<JsonNode> opened =
                stage.endpoint().sendAll(stage.atMost(SESSIONS), n -> UserWorkloads.openSession(new Person(n)));
        sessionChecks = IntStream.range(0, opened.size())
                .mapToObj(n -> Call.post(
                                "/v1/sessions/check",
                                "{\"token\":" + opened.get(n).required("token") + "}")
                        .expecting(new Person(n).id()))
                .toList();
    }

    public List<Costly> costly() {
        String name = Fresh.userName();
        String password = "\"password\":\"" + new Person(0).password() + "\"";
        stage.endpoint().send(Call.post("/v1/users", "{\"userName\":\"%s\",%s}".formatted(name, password)));
        Call login = Call.post("/v1/authorize", "{\"login\":\"%s\",%s}".formatted(name, password));
        // Made beforehand, or making them would take as much of the machine as answering them.
        List<Call> batches =
                IntStream.range(0, 500).mapToObj(_ -> Mix.batch(stage)).toList();
        return List.of(
                costly("batch", () -> stage.anyOf(batches).weighing(1)),
                costly("server-login", () -> login),
                costly("short-query", () -> Call.get("/v1/users?filter=biography+co+%22zuzu%22&limit=20&fields=id")),
                costly("long-query", () -> Call.get("/v1/users?filter=biography+co+%22nowhere%22")));
    }

    /** Makes sessions expire within a run, so that as much is swept as is made. */
    public void shortenSessions(Duration anonymousIdle) {
        String rules =
                "{\"idle\":\"%s\",\"anonymousIdle\":\"%s\"}".formatted(anonymousIdle.multipliedBy(2), anonymousIdle);
        stage.endpoint().send(Call.patch("/v1/settings", "{\"sessions\":" + rules + "}"));
    }

    public void openAnonymousSessions(int count) {
        stage.endpoint().load(count, _ -> Call.post("/v1/sessions", "{}").expecting("\"token\""));
    }

    public Call login() {
        return Mix.authorize(stage.anyone());
    }

    public void restoreSessions() {
        stage.endpoint().send(Call.patch("/v1/settings", "{\"sessions\":null}"));
    }

    public Call everyday() {
        Person person = stage.anyone();
        return switch (ThreadLocalRandom.current().nextInt(20)) {
            case 0 -> UserWorkloads.openSession(person);
            case 1 -> Call.post("/v1/sessions", "{\"data\":{\"cart\":[1,2,3]}}");
            case 2 -> UserWorkloads.patch(person);
            case 3 -> Call.put("/v1/documents/carts/" + Fresh.number() + "?ttl=PT30S", "{\"items\":[1,2,3]}");
            case 4 -> comeAndGo(person.newcomer());
            case 5, 6, 7 -> stage.anyOf(sessionChecks);
            case 8, 9, 10 -> Mix.profile(person, "");
            default -> Mix.authorize(person);
        };
    }

    /** One request in ten checks a valid session. It counts for nothing, but a denial is a wrong answer. */
    private Costly costly(String name, Supplier<Call> calls) {
        return new Costly(
                name,
                () -> ThreadLocalRandom.current().nextInt(10) == 0
                        ? stage.anyOf(sessionChecks).weighing(0)
                        : calls.get());
    }

    private static Call comeAndGo(Person person) {
        String id = Fresh.userName();
        return UserWorkloads.create("\"id\":\"" + id + "\"," + person.fields(id), person)
                .followedBy(Call.delete("/v1/users/" + id));
    }
}
