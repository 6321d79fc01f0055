package dev.padron.bench.load;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.function.Supplier;

/**
 * Callers of an asynchronous library, each making its next call when its last is answered.
 *
 * @param calls starts a call, whose future fails if the answer is wrong; it must end in bounded time
 */
public record AsyncLoad(int callers, Supplier<CompletableFuture<?>> calls) implements Load {

    @Override
    public Measurement run(Duration warmUp, Duration period) throws InterruptedException {
        var tally = new Tally(warmUp, period);
        var calling = new CountDownLatch(callers);
        for (int i = 0; i < callers; i++) {
            keepCalling(tally, calling);
        }
        calling.await();
        return tally.measurement();
    }

    private void keepCalling(Tally tally, CountDownLatch calling) {
        if (tally.isOver()) {
            calling.countDown();
            return;
        }
        long since = System.nanoTime();
        var _ = calls.get().whenComplete((_, failure) -> {
            if (failure == null) {
                tally.right(1, since);
                keepCalling(tally, calling);
            } else {
                tally.wrong(failure.toString());
                calling.countDown();
            }
        });
    }
}
