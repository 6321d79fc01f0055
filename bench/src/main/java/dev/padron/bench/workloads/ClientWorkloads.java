package dev.padron.bench.workloads;

import dev.padron.bench.load.AsyncLoad;
import dev.padron.bench.load.Load;
import dev.padron.bench.population.Person;
import dev.padron.client.Call;
import dev.padron.client.Login;
import dev.padron.client.Padron;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/** Padron through its Java client, with the client's default settings. */
public final class ClientWorkloads {
    public static final List<Workload> ALL = List.of(
            new Workload("mix-client", ClientWorkloads::mix), new Workload("client-login", ClientWorkloads::logins));

    record Name(String givenName, String familyName) {}

    record Email(String value, boolean primary, boolean verified) {}

    record Address(String streetAddress, String locality, String postalCode, String country) {}

    record Profile(
            String id,
            String userName,
            Name name,
            List<Email> emails,
            List<Address> addresses,
            Map<String, Object> preferences,
            String biography) {}

    private record Registered(String userName, String id) {}

    private ClientWorkloads() {}

    /** As many calls in flight as {@code mix-batch} has, each made by itself. */
    private static Load mix(Stage stage) {
        Padron padron = connect(stage);
        return new AsyncLoad(Mix.BATCH_SIZE * Mix.BATCH_CONNECTIONS, () -> {
            Person person = stage.anyone();
            String id = person.id();
            return Mix.nextIsRead()
                    ? expect(id, padron.users().get(id, Profile.class).map(Profile::id))
                    : expect(
                            id,
                            padron.authorize(Login.of(person.email())
                                    .passwordHash(person.hash())
                                    .ip(Mix.IP)));
        });
    }

    /** Whole logins from the password, with Argon2id at the default cost in this process. */
    private static Load logins(Stage stage) {
        Padron padron = connect(stage);
        String password = new Person(0).password();
        List<Registered> people = IntStream.range(0, UserWorkloads.HASHING_CONNECTIONS)
                .mapToObj(_ -> Fresh.userName())
                .map(name -> new Registered(
                        name,
                        padron.users()
                                .create(Map.of("userName", name), password)
                                .run()))
                .toList();
        return new AsyncLoad(people.size(), () -> {
            Registered person = stage.anyOf(people);
            return expect(person.id, padron.authorize(person.userName, password, Mix.IP));
        });
    }

    private static Padron connect(Stage stage) {
        String key = stage.endpoint().authorization().substring("Bearer ".length());
        return Padron.connect(key, stage.endpoint().url().toString());
    }

    private static CompletableFuture<?> expect(String id, Call<String> call) {
        return call.async().thenAccept(answered -> {
            if (!answered.equals(id)) {
                throw new IllegalStateException("A call for " + id + " was answered for " + answered);
            }
        });
    }
}
