package playlog.ingest.write;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.netflix.concurrency.limits.Limit;
import com.netflix.concurrency.limits.limit.AIMDLimit;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;
import reactor.core.publisher.Mono;
import reactor.core.publisher.MonoSink;

/**
 * Keeps the requests in flight under a limit. The limit grows by one with each prompt answer, up to its ceiling, and
 * falls by a tenth with each slow or failed one. Requests past it wait their turn, and block no thread.
 */
public final class AdaptiveLimiter {
    private static final int FLOOR = 2;

    private final Limit limit;
    private final Executor serial = new SerialExecutor();
    private final Deque<Runnable> waiting = new ArrayDeque<>();
    private final AtomicInteger inFlight = new AtomicInteger();

    public AdaptiveLimiter(int ceiling, Duration slow) {
        limit = AIMDLimit.newBuilder()
                .minLimit(Math.min(FLOOR, ceiling))
                .initialLimit(Math.min(ceiling, 16))
                .maxLimit(ceiling)
                .backoffRatio(0.9)
                .timeout(slow.toNanos(), NANOSECONDS)
                .build();
    }

    /** Each subscription makes the request once. It holds its place until it is answered, even if cancelled. */
    <T> Mono<T> run(Supplier<CompletionStage<T>> request) {
        return run(request, waiting::addLast);
    }

    /** Like {@link #run}, but ahead of the requests that wait. */
    <T> Mono<T> runNext(Supplier<CompletionStage<T>> request) {
        return run(request, waiting::addFirst);
    }

    public int limit() {
        return limit.getLimit();
    }

    public int inFlight() {
        return inFlight.get();
    }

    private <T> Mono<T> run(Supplier<CompletionStage<T>> request, Consumer<Runnable> enqueue) {
        return Mono.create(sink -> serial.execute(() -> {
            enqueue.accept(() -> start(request, sink));
            admit();
        }));
    }

    private void admit() {
        while (inFlight.get() < limit.getLimit() && !waiting.isEmpty()) {
            inFlight.incrementAndGet();
            waiting.remove().run();
        }
    }

    private <T> void start(Supplier<CompletionStage<T>> request, MonoSink<T> sink) {
        long start = System.nanoTime();
        CompletionStage<T> unused = request.get()
                .whenComplete((answer, failure) -> serial.execute(() -> {
                    limit.onSample(start, System.nanoTime() - start, inFlight.getAndDecrement(), failure != null);
                    admit();
                    if (failure == null) {
                        sink.success(answer);
                    } else {
                        sink.error(
                                failure instanceof CompletionException ? requireNonNull(failure.getCause()) : failure);
                    }
                }));
    }
}
