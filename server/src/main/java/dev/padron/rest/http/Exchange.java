package dev.padron.rest.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.padron.capacity.Pace;
import dev.padron.problem.Problem;
import dev.padron.rest.Api;
import dev.padron.rest.FailureLog;
import dev.padron.rest.Request;
import dev.padron.rest.RequestIds;
import dev.padron.rest.Response;
import dev.padron.rest.Route;
import io.vertx.core.Context;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One request, from its first byte to its answer. All but {@link #handle} runs on the connection's event loop. */
final class Exchange {
    private static final long MAX_BODY_MILLIS = 30_000;
    private static final long NO_TIMER = -1;
    private static final CharSequence REQUEST_ID = HttpHeaders.createOptimized(RequestIds.HEADER);

    private final Api api;
    private final Intake intake;
    private final Waves waves;
    private final HttpServerRequest request;
    private final String id;
    private final Context eventLoop = requireNonNull(Vertx.currentContext());
    private @Nullable Buffer body;
    private boolean receiving = true;
    private long deadlineTimer = NO_TIMER;

    Exchange(Api api, Intake intake, Waves waves, HttpServerRequest request) {
        this.waves = waves;
        this.api = api;
        this.intake = intake;
        this.request = request;
        this.id = RequestIds.choose(request.getHeader(REQUEST_ID));
        request.response().putHeader(REQUEST_ID, id);
    }

    void receive() {
        request.handler(this::take).endHandler(_ -> dispatch()).exceptionHandler(_ -> stopReceiving());
    }

    private void take(Buffer chunk) {
        if (!receiving) {
            return;
        }
        if (body == null) {
            body = chunk;
        } else {
            body.appendBuffer(chunk);
            // Only a body that comes in pieces can come slowly. The idle timeout covers the wait for the second.
            if (deadlineTimer == NO_TIMER) {
                deadlineTimer = eventLoop
                        .owner()
                        .setTimer(
                                MAX_BODY_MILLIS,
                                _ -> refuse(Problem.malformed("the body took over 30 seconds to arrive")));
            }
        }
        boolean hasRoom = intake.admitBytes(chunk.length(), bodyLength());
        if (bodyLength() > Route.LARGE_BODY_BYTES) {
            refuse(Problem.tooLarge("a body may be up to 1 MiB, or 10 MiB for a batch, a transaction or an import"));
        } else if (!hasRoom) {
            refuse(Problem.busy("too many large bodies are in flight"));
        }
    }

    private void dispatch() {
        if (!receiving) {
            return;
        }
        if (request.response().writeQueueFull()) {
            // A caller that sends on without reading would pile its answers up in memory.
            request.response().drainHandler(_ -> dispatch()).closeHandler(_ -> stopReceiving());
            return;
        }
        if (!intake.admitCall()) {
            refuse(Problem.busy("too many calls are in flight"));
            return;
        }
        receiving = false;
        cancelDeadline();
        Request.Body bytes = body == null ? Request.NO_BODY : new Request.Body.Bytes(body.getBytes());
        int length = bodyLength();
        body = null;
        Request received = new Request(id, request.method().name(), request.uri(), this::header, bytes);
        long arrivedNanos = System.nanoTime();
        Pace.callArrived(arrivedNanos);
        waves.start(() -> handle(received, length, arrivedNanos));
    }

    /** Netty gives each byte as a character, and an Actor's name may be in any script. */
    private @Nullable String header(String name) {
        String bytes = switch (name) {
            case ":scheme" -> request.scheme();
            case ":authority" -> Objects.toString(request.authority(), null);
            default -> request.getHeader(name);
        };
        return bytes == null ? null : new String(bytes.getBytes(ISO_8859_1), UTF_8);
    }

    private void handle(Request received, int length, long arrivedNanos) {
        try {
            Response response = intake.shouldShed(arrivedNanos)
                    ? api.refuse(received.target(), Problem.busy("more calls are coming than can be served"))
                    : api.handle(received);
            Consumer<OutputStream> writer = response.stream();
            if (writer == null) {
                Delivery.sendLater(eventLoop, request.response(), response);
            } else if (intake.admitStream()) {
                stream(received, response, writer);
            } else {
                Problem crowded = Problem.busy("too many exports and backups are in flight");
                Delivery.sendLater(eventLoop, request.response(), api.refuse(received.target(), crowded));
            }
        } finally {
            intake.releaseBytes(length);
            intake.releaseCall();
        }
    }

    private void stream(Request received, Response response, Consumer<OutputStream> writer) {
        try {
            Delivery.stream(request.response(), response, writer);
        } catch (IOException | UncheckedIOException | Problem cutShort) {
            request.connection().close();
        } catch (RuntimeException bug) {
            FailureLog.bug(received, "a streamed route", bug);
            request.connection().close();
        } finally {
            intake.releaseStream();
        }
    }

    /** The rest of the body is read and dropped, so that a client that is still sending gets to see the answer. */
    private void refuse(Problem problem) {
        if (receiving) {
            stopReceiving();
            Delivery.send(request.response(), api.refuse(request.uri(), problem));
            if (!request.isEnded()) {
                long cutOff = eventLoop
                        .owner()
                        .setTimer(MAX_BODY_MILLIS, _ -> request.connection().close());
                request.endHandler(_ -> eventLoop.owner().cancelTimer(cutOff));
            }
        }
    }

    private void stopReceiving() {
        if (receiving) {
            receiving = false;
            cancelDeadline();
            intake.releaseBytes(bodyLength());
            body = null;
        }
    }

    private void cancelDeadline() {
        if (deadlineTimer != NO_TIMER) {
            eventLoop.owner().cancelTimer(deadlineTimer);
        }
    }

    private int bodyLength() {
        return body == null ? 0 : body.length();
    }
}
