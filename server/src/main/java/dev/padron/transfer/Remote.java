package dev.padron.transfer;

import dev.padron.json.Fields;
import dev.padron.json.Json;
import dev.padron.problem.Code;
import dev.padron.problem.Problem;
import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A running server, as the commands call it. A refusal comes back as the problem that the server sent. */
public final class Remote implements AutoCloseable {
    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(Duration.ofSeconds(10))
            .build();
    private final URI url;
    private final String key;

    public Remote(URI url, String key) {
        if (!key.matches("[!-~]+")) {
            throw Problem.invalid("the API key holds a space or a character that no key has");
        }
        this.url = url;
        this.key = key;
    }

    /** The answer's JSON; an empty object if it has no body. */
    public JsonNode call(String method, String target, @Nullable JsonNode body) {
        return send(method, target, body == null ? new byte[0] : Json.bytes(body));
    }

    /** Like {@link #call}, for a body that is already written out. */
    public JsonNode send(String method, String target, byte[] body) {
        try (InputStream answer = open(method, target, body)) {
            byte[] bytes = answer.readAllBytes();
            return bytes.length == 0 ? Json.object() : Json.parseOwn(bytes);
        } catch (IOException e) {
            throw unreachable(e);
        }
    }

    /** The answer's body, to be read as it arrives. */
    public InputStream open(String method, String target, byte[] body) {
        HttpRequest request = HttpRequest.newBuilder(url.resolve(target))
                .method(method, HttpRequest.BodyPublishers.ofByteArray(body))
                .header("Authorization", "Bearer " + key)
                .header("Content-Type", "application/json")
                .timeout(Duration.ofMinutes(10))
                .build();
        try {
            HttpResponse<InputStream> response = http.send(request, HttpResponse.BodyHandlers.ofInputStream());
            if (response.statusCode() >= 300) {
                throw refusal(response);
            }
            return response.body();
        } catch (IOException e) {
            throw unreachable(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Problem(Code.OUTCOME_UNKNOWN, "the call was interrupted", e);
        }
    }

    private Problem refusal(HttpResponse<InputStream> response) throws IOException {
        try (InputStream body = response.body()) {
            if (!response.headers().firstValue("Content-Type").orElse("").equals("application/problem+json")) {
                return new Problem(
                        Code.UNAVAILABLE, url + " answered " + response.statusCode() + ", and not as Padron does");
            }
            Fields problem = Fields.of(Json.parse(body.readAllBytes()));
            return new Problem(
                    Code.valueOf(problem.text("code").toUpperCase(Locale.ROOT).replace('-', '_')),
                    problem.text("detail"));
        }
    }

    private Problem unreachable(IOException failure) {
        return failure instanceof ConnectException
                ? new Problem(
                        Code.UNAVAILABLE,
                        "no server answers at " + url + "; start one with ./padron serve, or give --url",
                        failure)
                : new Problem(Code.OUTCOME_UNKNOWN, "the call to " + url + " failed: " + failure, failure);
    }

    @Override
    public void close() {
        http.shutdownNow();
    }
}
