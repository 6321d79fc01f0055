package dev.padron.documents;

import dev.padron.storage.Key;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A part as it is stored. It says when it expires and what goes with it, so sweepers need not know its sort. */
record Envelope(@Nullable Instant deadline, @Nullable Key twin, byte[] content) {
    static Envelope decode(byte[] stored) {
        Unpacker in = new Unpacker(stored);
        if (!in.flag()) {
            return new Envelope(null, null, in.rest());
        }
        Instant deadline = in.optionalTime();
        byte[] twin = in.optionalBytes();
        return new Envelope(deadline, twin == null ? null : Key.of(twin), in.rest());
    }

    byte[] encode() {
        boolean hasHeader = deadline != null || twin != null;
        Packer out = new Packer(content.length + 1).flag(hasHeader);
        if (hasHeader) {
            out.time(deadline).bytes(twin == null ? null : twin.bytes());
        }
        return out.rest(content).toBytes();
    }

    boolean isExpiredAt(Instant time) {
        return deadline != null && !time.isBefore(deadline);
    }
}
