package dev.padron.rest.transfer;

import dev.padron.rest.Response;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.function.Consumer;

/** An answer in JSON Lines, which may be long in coming. */
final class LineStream {
    private static final long MAX_SILENCE_NANOS = Duration.ofSeconds(15).toNanos();

    private final OutputStream out;
    private long lastFlush = System.nanoTime();

    private LineStream(OutputStream out) {
        this.out = out;
    }

    static Response answer(Consumer<LineStream> writer) {
        return Response.streamed("application/jsonl", out -> writer.accept(new LineStream(out)));
    }

    void add(byte[] json) {
        try {
            out.write(json);
            out.write('\n');
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Sends a space now and then, which JSON ignores. It keeps the connection open, and finds out if it isn't. */
    void keepAlive() {
        if (System.nanoTime() - lastFlush < MAX_SILENCE_NANOS) {
            return;
        }
        try {
            out.write(' ');
            out.flush();
            lastFlush = System.nanoTime();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
