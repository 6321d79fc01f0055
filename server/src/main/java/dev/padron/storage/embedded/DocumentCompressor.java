package dev.padron.storage.embedded;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdCompressCtx;
import com.github.luben.zstd.ZstdDecompressCtx;
import com.github.luben.zstd.ZstdDictCompress;
import com.github.luben.zstd.ZstdDictDecompress;
import com.github.luben.zstd.ZstdDictTrainer;
import com.github.luben.zstd.ZstdException;
import dev.padron.storage.Entry;
import dev.padron.storage.Key;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Compresses cached documents with Zstandard. Profiles are too short to compress well alone, but are much alike, so it
 * trains a dictionary on some of them. It begins only once many have been cached, so a small store doesn't pay for it.
 */
final class DocumentCompressor {
    private static final Logger LOG = LoggerFactory.getLogger(DocumentCompressor.class);
    private static final int LEVEL = 3;
    private static final int SAMPLE_BYTES = 2 << 20;
    private static final int DICTIONARY_BYTES = 32 << 10;

    /** A shorter document has too little to gain. */
    private static final int MIN_BYTES = 256;

    /** The start of every Zstandard frame. */
    private static final byte[] MAGIC = {0x28, (byte) 0xB5, 0x2F, (byte) 0xFD};

    private record Dictionary(ZstdDictCompress forCompressing, ZstdDictDecompress forDecompressing) {}

    private final long startAfterBytes;
    private final Executor training;
    private final Map<Key, byte[]> samples = new HashMap<>();
    private long bytesSeen;
    private volatile @Nullable Dictionary dictionary;

    // A context serves one thread at a time. Nothing waits while it holds one, so there are about as many as cores.
    private final Queue<ZstdCompressCtx> compressors = new ConcurrentLinkedQueue<>();
    private final Queue<ZstdDecompressCtx> decompressors = new ConcurrentLinkedQueue<>();

    DocumentCompressor(long startAfterBytes, Executor training) {
        this.startAfterBytes = startAfterBytes;
        this.training = training;
    }

    /** A value that only looks compressed must not be cached. */
    static boolean isCompressed(byte[] value) {
        return value.length >= MAGIC.length && Arrays.equals(value, 0, MAGIC.length, MAGIC, 0, MAGIC.length);
    }

    /** Returns the value as it is if it isn't worth compressing, or there is no dictionary yet. */
    byte[] compress(Entry document) {
        byte[] value = document.value();
        if (value.length < MIN_BYTES) {
            return value;
        }
        Dictionary trained = dictionary;
        if (trained == null) {
            collectSample(document);
            return value;
        }
        ZstdCompressCtx context = Objects.requireNonNullElseGet(
                compressors.poll(), () -> new ZstdCompressCtx().setDictID(false).loadDict(trained.forCompressing()));
        byte[] compressed = context.compress(value);
        compressors.add(context);
        return compressed.length < value.length * 3 / 4 ? compressed : value;
    }

    byte[] decompress(byte[] compressed) {
        ZstdDecompressCtx context = Objects.requireNonNullElseGet(
                decompressors.poll(),
                () -> new ZstdDecompressCtx()
                        .loadDict(Objects.requireNonNull(dictionary).forDecompressing()));
        byte[] value = context.decompress(compressed, (int) Zstd.getFrameContentSize(compressed));
        decompressors.add(context);
        return value;
    }

    private synchronized void collectSample(Entry document) {
        long enoughBytes = startAfterBytes + SAMPLE_BYTES;
        // A document that is too long to cache uncompressed comes again at each read.
        if (bytesSeen >= enoughBytes || samples.containsKey(document.key())) {
            return;
        }
        bytesSeen += document.value().length;
        if (bytesSeen > startAfterBytes) {
            samples.put(document.key(), document.value());
        }
        if (bytesSeen >= enoughBytes) {
            List<byte[]> all = List.copyOf(samples.values());
            samples.clear();
            training.execute(() -> train(all));
        }
    }

    private void train(List<byte[]> values) {
        ZstdDictTrainer trainer = new ZstdDictTrainer(SAMPLE_BYTES, DICTIONARY_BYTES);
        values.forEach(trainer::addSample);
        try {
            byte[] trained = trainer.trainSamples();
            dictionary = new Dictionary(new ZstdDictCompress(trained, LEVEL), new ZstdDictDecompress(trained));
        } catch (ZstdException | UnsatisfiedLinkError e) {
            LOG.warn("The cache will hold documents uncompressed: {}", e.toString());
        }
    }
}
