package dev.padron.storage;

import static java.util.Objects.requireNonNull;

import dev.padron.problem.Code;
import dev.padron.problem.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.LinkedTransferQueue;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Lets concurrent callers share one costly step, such as an fsync or a statement. A worker takes whatever is waiting,
 * so a lone request is never delayed. Each further worker makes the batches smaller, so half of them are a reserve that
 * only a full batch calls in. The queue is bounded by the threads that wait in it.
 */
public final class Batcher<Q, A> implements AutoCloseable {
    private final BlockingQueue<Job<Q, A>> queue = new LinkedTransferQueue<>();
    private final Job<Q, A> endOfWork = new Job<>(null, new CompletableFuture<>());
    private final Function<List<Q>, List<A>> step;
    private final ToLongFunction<Q> weight;
    private final long maxWeight;
    private final Semaphore seats;
    private final List<Thread> workers;
    private volatile boolean closed;

    private record Job<Q, A>(@Nullable Q request, CompletableFuture<A> answer) {}

    private record Batch<Q, A>(List<Job<Q, A>> jobs, boolean full) {}

    /**
     * @param step answers each request, in order; if it throws, so do all the calls that shared it
     * @param maxWeight a batch takes no further request once it weighs this much
     */
    public Batcher(
            String name, int workers, ToLongFunction<Q> weight, long maxWeight, Function<List<Q>, List<A>> step) {
        this.step = step;
        this.weight = weight;
        this.maxWeight = maxWeight;
        this.seats = new Semaphore(Math.ceilDiv(workers, 2));
        this.workers = Stream.generate(
                        () -> Thread.ofPlatform().name(name).daemon().start(this::work))
                .limit(workers)
                .toList();
    }

    public A call(Q request) {
        Job<Q, A> job = new Job<>(request, new CompletableFuture<>());
        queue.add(job);
        if (closed && queue.remove(job)) {
            throw new Problem(Code.UNAVAILABLE, "the server is shutting down");
        }
        try {
            return job.answer().join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException failure ? failure : e;
        }
    }

    private void work() {
        while (true) {
            seats.acquireUninterruptibly();
            Batch<Q, A> batch = nextBatch();
            if (batch.jobs().isEmpty()) {
                seats.release();
                return;
            }
            if (batch.full()) {
                seats.release();
                run(batch.jobs());
            } else {
                run(batch.jobs());
                seats.release();
            }
        }
    }

    private void run(List<Job<Q, A>> jobs) {
        try {
            List<A> answers = step.apply(
                    jobs.stream().map(job -> requireNonNull(job.request())).toList());
            for (int index = 0; index < jobs.size(); index++) {
                jobs.get(index).answer().complete(answers.get(index));
            }
        } catch (RuntimeException | Error failure) {
            jobs.forEach(job -> job.answer().completeExceptionally(failure));
        }
    }

    /** Waits for work. Empty once the batcher is closed. */
    private Batch<Q, A> nextBatch() {
        List<Job<Q, A>> batch = new ArrayList<>();
        long batchWeight = 0;
        try {
            for (Job<Q, A> job = queue.take(); job != null; job = batchWeight < maxWeight ? queue.poll() : null) {
                if (job.request() == null) {
                    queue.add(endOfWork);
                    break;
                }
                batch.add(job);
                batchWeight += weight.applyAsLong(job.request());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return new Batch<>(batch, batchWeight >= maxWeight);
    }

    /** Finishes what is waiting, and refuses what comes later. */
    @Override
    public void close() {
        closed = true;
        queue.add(endOfWork);
        try {
            for (Thread worker : workers) {
                worker.join();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
