package dev.padron.documents;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Reads fields in the order in which a {@link Packer} wrote them. */
public final class Unpacker {
    private final ByteBuffer in;

    public Unpacker(byte[] bytes) {
        in = ByteBuffer.wrap(bytes);
    }

    public boolean flag() {
        return in.get() != 0;
    }

    public int integer() {
        return in.getInt();
    }

    public Instant time() {
        return requireNonNull(optionalTime());
    }

    public @Nullable Instant optionalTime() {
        long millis = in.getLong();
        return millis == Packer.NO_TIME ? null : Instant.ofEpochMilli(millis);
    }

    public byte[] bytes() {
        return requireNonNull(optionalBytes());
    }

    public byte @Nullable [] optionalBytes() {
        int length = in.getShort();
        return length == Packer.NO_BYTES ? null : take(length);
    }

    public String text() {
        return requireNonNull(optionalText());
    }

    public @Nullable String optionalText() {
        byte[] bytes = optionalBytes();
        return bytes == null ? null : new String(bytes, UTF_8);
    }

    public byte[] rest() {
        return take(in.remaining());
    }

    private byte[] take(int length) {
        byte[] bytes = new byte[length];
        in.get(bytes);
        return bytes;
    }
}
