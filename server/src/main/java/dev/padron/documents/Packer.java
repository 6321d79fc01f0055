package dev.padron.documents;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Writes the compact binary form of records that are read too often for JSON. {@link Unpacker} reads it. */
public final class Packer {
    static final int NO_BYTES = -1;
    static final long NO_TIME = Long.MIN_VALUE;

    private ByteBuffer out;

    public Packer(int expectedBytes) {
        out = ByteBuffer.allocate(expectedBytes);
    }

    public Packer flag(boolean flag) {
        room(1).put((byte) (flag ? 1 : 0));
        return this;
    }

    public Packer integer(int number) {
        room(Integer.BYTES).putInt(number);
        return this;
    }

    /** Kept to the millisecond. */
    public Packer time(@Nullable Instant time) {
        room(Long.BYTES).putLong(time == null ? NO_TIME : time.toEpochMilli());
        return this;
    }

    /** Up to 32,767 bytes. */
    public Packer bytes(byte @Nullable [] bytes) {
        if (bytes != null && bytes.length > Short.MAX_VALUE) {
            throw new IllegalArgumentException("a packed field is too long");
        }
        room(Short.BYTES).putShort((short) (bytes == null ? NO_BYTES : bytes.length));
        return bytes == null ? this : rest(bytes);
    }

    public Packer text(@Nullable String text) {
        return bytes(text == null ? null : text.getBytes(UTF_8));
    }

    /** Bytes of any length, as the last field. */
    public Packer rest(byte[] bytes) {
        room(bytes.length).put(bytes);
        return this;
    }

    public byte[] toBytes() {
        return Arrays.copyOf(out.array(), out.position());
    }

    private ByteBuffer room(int bytes) {
        if (out.remaining() < bytes) {
            out = ByteBuffer.allocate(out.capacity() * 2 + bytes).put(out.flip());
        }
        return out;
    }
}
