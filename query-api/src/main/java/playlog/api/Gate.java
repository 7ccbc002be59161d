package playlog.api;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Supplier;
import reactor.core.publisher.Mono;

/**
 * Lets a fixed number of reads run at once, which bounds the rows in memory and the load on Cassandra. The others wait
 * their turn. A read keeps its place until it ends, even if its client has gone.
 */
final class Gate {
    private final int width;
    private final Duration patience;
    private final ScheduledExecutorService executor;
    private final Set<Runnable> waiting = new LinkedHashSet<>();
    private int running;

    Gate(int width, Duration patience, ScheduledExecutorService executor) {
        this.width = width;
        this.patience = patience;
        this.executor = executor;
    }

    /** Runs the read, or fails as overloaded if its turn does not come soon. */
    <T> Mono<T> admit(Supplier<CompletionStage<T>> read) {
        return Mono.fromFuture(() -> enter(read, true));
    }

    /** Runs the read however long it must wait, because its response has begun. */
    <T> Mono<T> readmit(Supplier<CompletionStage<T>> read) {
        return Mono.fromFuture(() -> enter(read, false));
    }

    private <T> CompletableFuture<T> enter(Supplier<CompletionStage<T>> read, boolean mayShed) {
        CompletableFuture<T> result = new CompletableFuture<>();
        Runnable start = () -> run(read, result);
        if (takePlaceOrQueue(start)) {
            start.run();
        } else if (mayShed) {
            Future<?> unused = executor.schedule(
                    () -> dequeue(start) && result.completeExceptionally(Problem.overloaded()),
                    patience.toMillis(),
                    MILLISECONDS);
        }
        return result;
    }

    private <T> void run(Supplier<CompletionStage<T>> read, CompletableFuture<T> result) {
        if (result.isCancelled()) {
            leave();
            return;
        }
        CompletableFuture.completedStage(read).thenCompose(Supplier::get).whenComplete((value, failure) -> {
            leave();
            if (failure == null) {
                result.complete(value);
            } else {
                result.completeExceptionally(failure);
            }
        });
    }

    private synchronized boolean takePlaceOrQueue(Runnable start) {
        if (running < width) {
            running++;
            return true;
        }
        waiting.add(start);
        return false;
    }

    private synchronized boolean dequeue(Runnable start) {
        return waiting.remove(start);
    }

    private synchronized void leave() {
        if (waiting.isEmpty()) {
            running--;
        } else {
            Runnable next = waiting.iterator().next();
            waiting.remove(next);
            // Called directly, a run of reads that fail at once would overflow the stack.
            executor.execute(next);
        }
    }
}
