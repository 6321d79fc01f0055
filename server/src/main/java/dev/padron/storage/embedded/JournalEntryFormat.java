package dev.padron.storage.embedded;

import dev.padron.storage.Engine.Write;
import dev.padron.storage.Key;
import dev.padron.storage.embedded.DiskBatch.CachedWrite;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * One batch's entry in the journal. For each record it has the key's length, the key, the value's length, the version and
 * the value. A length of -1 says that the record was stored by key, which cancels its earlier entries. This is part of
 * the stored format.
 */
final class JournalEntryFormat {
    private static final short CANCELLED = -1;

    private JournalEntryFormat() {}

    static byte[] encode(List<CachedWrite> journaled, List<Key> cancelled) {
        int length = 0;
        for (CachedWrite record : journaled) {
            length += headerLength(record.key()) + valueOf(record).length;
        }
        for (Key key : cancelled) {
            length += headerLength(key);
        }
        ByteBuffer out = ByteBuffer.allocate(length);
        for (CachedWrite record : journaled) {
            byte[] value = valueOf(record);
            putKey(out, record.key()).putShort((short) value.length);
            out.putLong(record.write().version()).put(value);
        }
        for (Key key : cancelled) {
            putKey(out, key).putShort(CANCELLED).putLong(0);
        }
        return out.array();
    }

    /** A cancelled key has a write with no value. */
    static List<Map.Entry<Key, Write>> decode(byte[] entry) {
        List<Map.Entry<Key, Write>> records = new ArrayList<>();
        ByteBuffer in = ByteBuffer.wrap(entry);
        while (in.hasRemaining()) {
            Key key = Key.of(take(in, in.getShort()));
            short length = in.getShort();
            records.add(Map.entry(key, new Write(in.getLong(), length == CANCELLED ? null : take(in, length))));
        }
        return records;
    }

    private static int headerLength(Key key) {
        return Short.BYTES + key.bytes().length + Short.BYTES + Long.BYTES;
    }

    private static byte[] valueOf(CachedWrite record) {
        return Objects.requireNonNull(record.write().value());
    }

    private static ByteBuffer putKey(ByteBuffer out, Key key) {
        return out.putShort((short) key.bytes().length).put(key.bytes());
    }

    private static byte[] take(ByteBuffer in, int length) {
        byte[] bytes = new byte[length];
        in.get(bytes);
        return bytes;
    }
}
