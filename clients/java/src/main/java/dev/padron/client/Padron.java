package dev.padron.client;

import dev.padron.client.transport.Transport;
import java.net.URI;
import java.net.http.HttpClient;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * A client of one Padron, on one or more nodes. Make one and share it: it is safe for any number of threads, and
 * merges their calls. Its threads are daemons that end when idle, so there is nothing to close.
 *
 * <pre>{@code
 * Padron padron = Padron.connect(key, "http://127.0.0.1:8470");
 * String id = padron.authorize(login, password, ip).run();
 * Profile profile = padron.users().get(id, Profile.class).run();
 * }</pre>
 */
@CheckReturnValue
public final class Padron {
    private final CallFactory calls;
    private final PasswordHasher hasher;

    private Padron(Transport.Settings settings) {
        ThreadFactory threadFactory = work -> {
            var thread = new Thread(work, "padron-client");
            thread.setDaemon(true);
            return thread;
        };
        calls = new CallFactory(new Transport(settings, Executors.newCachedThreadPool(threadFactory)));
        hasher = new PasswordHasher(calls, threadFactory);
    }

    public static Padron connect(String key, String... urls) {
        return builder(key, urls).build();
    }

    public static Builder builder(String key, String... urls) {
        return new Builder(key, urls);
    }

    /** Checks a password, hashing it in this process, and returns the user's id. */
    public Call<String> authorize(String login, String password, @Nullable String ip) {
        return authorize(Login.of(login).password(password).ip(ip));
    }

    public Call<String> authorize(Login login) {
        return login.toCall(calls, hasher).field("userId", String.class);
    }

    /** Like {@link #authorize(Login)}, and tells whether {@link Login#create} made a new user. */
    public Call<Login.Result> signUpOrLogIn(Login login) {
        return login.toCall(calls, hasher)
                .as(JsonNode.class)
                .map(json -> new Login.Result(
                        json.required("userId").asString(), json.path("created").booleanValue(false)));
    }

    public Codes codes() {
        return new Codes(calls);
    }

    public Identities identities() {
        return new Identities(calls);
    }

    public Users users() {
        return new Users(calls, hasher);
    }

    public Credentials credentials() {
        return new Credentials(calls, hasher);
    }

    public Sessions sessions() {
        return new Sessions(calls, hasher);
    }

    public Devices devices() {
        return new Devices(calls, hasher);
    }

    public AccessTokens accessTokens() {
        return new AccessTokens(calls);
    }

    public Recovery recovery() {
        return new Recovery(calls, hasher);
    }

    public SecondFactors secondFactors() {
        return new SecondFactors(calls);
    }

    public Passkeys passkeys() {
        return new Passkeys(calls);
    }

    public Roles roles() {
        return new Roles(calls);
    }

    public Organizations organizations() {
        return new Organizations(calls);
    }

    public Invitations invitations() {
        return new Invitations(calls);
    }

    public Documents documents() {
        return new Documents(calls);
    }

    /** @param kinds those to follow, or none for all */
    public Changes changes(String... kinds) {
        return new Changes(calls, kinds);
    }

    public Admin admin() {
        return new Admin(calls);
    }

    public Webhooks webhooks() {
        return new Webhooks(calls);
    }

    public RawCalls raw() {
        return new RawCalls(calls);
    }

    /**
     * Runs the work and commits its writes atomically. If anything that it read has changed by then, the work runs
     * again, so it should have no side effects.
     *
     * @throws PadronException {@code CONFLICT} if every attempt conflicted with another write
     */
    public <T> T transactAndGet(Function<Transaction, T> work) {
        return Transaction.run(calls, work);
    }

    /** {@link #transactAndGet} for work that has no result. */
    public void transact(Consumer<Transaction> work) {
        Transaction.run(calls, transaction -> {
            work.accept(transaction);
            return Done.DONE;
        });
    }

    /**
     * Returns a token that covers this client's writes so far. Another process can pass it to {@link
     * Call#eventual(String)} to see them.
     */
    public String consistencyToken() {
        return calls.consistencyToken();
    }

    /** Configures a client's timeouts, retries and HTTP client. */
    public static final class Builder {

        private final String key;
        private final List<URI> urls;
        private Duration connectTimeout = Duration.ofSeconds(2);
        private Duration timeout = Duration.ofSeconds(5);
        private Duration retryFor = Duration.ofSeconds(10);
        private @Nullable HttpClient http;

        private Builder(String key, String... urls) {
            this.key = key.strip();
            this.urls = Stream.of(urls).map(Builder::nodeUrl).toList();
            if (!this.key.matches("[!-~]+")) {
                throw new IllegalArgumentException("The API key is empty, or holds a character that no key has");
            }
            if (urls.length == 0) {
                throw new IllegalArgumentException("Give the URL of at least one node");
            }
        }

        private static URI nodeUrl(String text) {
            // The text isn't quoted in the error: with the arguments swapped it would be the key.
            if (!text.matches("https?://[^/?#@]+(/[^?#]*)?")) {
                throw new IllegalArgumentException("A node's URL must look like http://127.0.0.1:8470");
            }
            return URI.create(text);
        }

        /** How long one attempt waits for its response. Searches and other slow calls get 25 seconds more. */
        public Builder timeout(Duration timeout) {
            this.timeout = positive("timeout", timeout);
            return this;
        }

        /** How long to wait for a connection. It doesn't apply to a client given to {@link #http}. */
        public Builder connectTimeout(Duration connectTimeout) {
            this.connectTimeout = positive("connectTimeout", connectTimeout);
            return this;
        }

        /** How long a call may be retried. No attempt starts later than this after the call was made. */
        public Builder retryFor(Duration retryFor) {
            this.retryFor = positive("retryFor", retryFor);
            return this;
        }

        /** Uses your own HTTP client, as for a private certificate authority or a proxy. Give it a connect timeout. */
        public Builder http(HttpClient http) {
            this.http = http;
            return this;
        }

        public Padron build() {
            HttpClient chosen = http != null
                    ? http
                    : HttpClient.newBuilder()
                            .version(HttpClient.Version.HTTP_1_1)
                            .connectTimeout(connectTimeout)
                            .build();
            return new Padron(new Transport.Settings(urls, key, chosen, timeout, retryFor));
        }

        private static Duration positive(String name, Duration duration) {
            if (duration.isNegative() || duration.isZero()) {
                throw new IllegalArgumentException(name + " must be longer than zero");
            }
            return duration;
        }
    }
}
