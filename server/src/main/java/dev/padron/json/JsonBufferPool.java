package dev.padron.json;

import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.util.BufferRecycler;
import tools.jackson.core.util.RecyclerPool;

/**
 * Pools Jackson's buffers in slots that are chosen by thread. Jackson's default pool is one queue for all threads, which
 * costs as much as writing a small response. Its thread-local pool would give each virtual thread new buffers.
 */
public final class JsonBufferPool implements RecyclerPool<BufferRecycler> {
    private static final JsonBufferPool SHARED = new JsonBufferPool();
    private static final int SLOTS = 16;

    /** Puts each slot in a cache line of its own. */
    private static final int SPACING = 16;

    private final AtomicReferenceArray<@Nullable BufferRecycler> slots = new AtomicReferenceArray<>(SLOTS * SPACING);

    private JsonBufferPool() {}

    public static JsonFactory newFactory() {
        return JsonFactory.builder().recyclerPool(SHARED).build();
    }

    @Override
    public BufferRecycler acquirePooled() {
        BufferRecycler pooled = slots.getAndSet(slot(), null);
        return pooled == null ? new BufferRecycler() : pooled;
    }

    @Override
    public void releasePooled(BufferRecycler buffers) {
        slots.setRelease(slot(), buffers);
    }

    private static int slot() {
        return (int) (Thread.currentThread().threadId() % SLOTS) * SPACING;
    }
}
