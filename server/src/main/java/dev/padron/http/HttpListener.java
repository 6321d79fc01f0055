package dev.padron.http;

import dev.padron.operation.Request;
import dev.padron.operation.pipeline.Pipeline;
import dev.padron.problem.ErrorCode;
import dev.padron.problem.Problem;
import io.vertx.core.Deployable;
import io.vertx.core.DeploymentOptions;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.file.FileSystemOptions;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.net.SocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Serves the API over HTTP/1.1 and HTTP/2. */
public final class HttpListener implements AutoCloseable {
    /**
     * A connection is closed when nothing was sent on it for this long. It is longer than the change feed's longest
     * poll.
     */
    private static final int IDLE_SECONDS = 75;

    /** One for each core, since the commonest calls run on the event loops. */
    private static final int EVENT_LOOPS = Math.max(2, Runtime.getRuntime().availableProcessors());

    private static final Duration TIME_TO_FINISH = Duration.ofSeconds(25);

    /** @param port 0 for any free one */
    public record Listen(String host, int port, @Nullable Tls tls) {}

    /** PEM files. */
    public record Tls(Path certificate, Path key) {}

    private final Listen listen;
    private final @Nullable CertificateWatcher certificate;
    private final Vertx vertx;
    private final AdmissionControl admission = new AdmissionControl();
    private final List<HttpServer> servers = new CopyOnWriteArrayList<>();

    public HttpListener(Pipeline pipeline, Listen listen) {
        this.listen = listen;
        certificate = listen.tls() == null ? null : new CertificateWatcher(listen.tls());
        vertx = Vertx.vertx(new VertxOptions()
                .setEventLoopPoolSize(EVENT_LOOPS)
                .setPreferNativeTransport(true)
                .setFileSystemOptions(new FileSystemOptions()
                        .setClassPathResolvingEnabled(false)
                        .setFileCachingEnabled(false)));
        Supplier<Deployable> server = () -> _ -> start(pipeline);
        try {
            await(vertx.deployVerticle(server, new DeploymentOptions().setInstances(EVENT_LOOPS)));
        } catch (CompletionException e) {
            await(vertx.close());
            String cause = Objects.requireNonNullElse(e.getCause(), e).getMessage();
            throw new Problem(
                    ErrorCode.UNAVAILABLE,
                    "can't listen on " + listen.host() + " port " + listen.port() + ": " + cause,
                    e);
        }
        if (certificate != null) {
            certificate.start(vertx, servers, options().getSslOptions());
        }
    }

    public URI url() {
        String host = listen.host().contains(":") ? "[" + listen.host() + "]" : listen.host();
        return URI.create((listen.tls() == null ? "http://" : "https://") + host + ":"
                + servers.getFirst().actualPort());
    }

    private Future<HttpServer> start(Pipeline pipeline) {
        RequestDispatcher dispatcher = new RequestDispatcher(vertx.getOrCreateContext());
        EventLoopCalls calls = new EventLoopCalls(vertx.getOrCreateContext());
        HttpServer server = vertx.createHttpServer(options())
                .connectionHandler(admission::admit)
                .requestHandler(request -> new HttpExchange(pipeline, admission, dispatcher, calls, request).receive())
                .invalidRequestHandler(request -> refuseInvalid(pipeline, request));
        servers.add(server);
        return listen.port() == 0
                ? server.listen(SocketAddress.sharedRandomPort(1, listen.host()))
                : server.listen(listen.port(), listen.host());
    }

    private static void refuseInvalid(Pipeline pipeline, HttpServerRequest request) {
        Problem problem = Problem.malformed("the request isn't HTTP, or its URL or headers are longer than 16 KiB");
        ResponseSender.send(request.response(), pipeline.refuse("", problem))
                .onComplete(_ -> request.connection().close());
    }

    private HttpServerOptions options() {
        HttpServerOptions options = new HttpServerOptions()
                .setWriteIdleTimeout(IDLE_SECONDS)
                .setMaxInitialLineLength(Request.MAX_TARGET_LENGTH)
                .setMaxHeaderSize(Request.MAX_TARGET_LENGTH)
                // So that a usual batch arrives in one piece.
                .setMaxChunkSize(64 << 10)
                .setHandle100ContinueAutomatically(true)
                .setPerFrameWebSocketCompressionSupported(false)
                .setPerMessageWebSocketCompressionSupported(false);
        if (certificate != null) {
            options.setSsl(true).setUseAlpn(true).setKeyCertOptions(certificate.initial());
        }
        return options;
    }

    /** Takes no new calls, and returns once those in flight have been answered. */
    @Override
    public void close() {
        await(Future.join(
                servers.stream().map(server -> server.shutdown(TIME_TO_FINISH)).toList()));
        admission.awaitIdle();
        await(vertx.close());
    }

    private static void await(Future<?> future) {
        future.toCompletionStage().toCompletableFuture().join();
    }
}
