package playlog.ingest.write;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.netflix.concurrency.limits.Limit;
import com.netflix.concurrency.limits.limit.AIMDLimit;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import playlog.runtime.FatalErrors;
import reactor.core.publisher.Mono;
import reactor.core.publisher.MonoSink;

/**
 * Keeps the requests in flight under a limit, which grows by one with each prompt answer, up to its ceiling, and falls by a
 * tenth with each slow or failed one. Each lane queues in its own share, and the share with the fewest requests in flight
 * goes next. For the write thread, but for the two gauges.
 */
public final class AdaptiveLimiter {
    private static final int FLOOR = 2;

    private final Limit limit;
    private final Executor writeThread;

    /** The shares with waiting requests. The least recently served comes first, which breaks ties. */
    private final List<Share> shares = new ArrayList<>();

    private final AtomicInteger inFlight = new AtomicInteger();

    public AdaptiveLimiter(int ceiling, Duration slow, Executor writeThread) {
        this.writeThread = writeThread;
        limit = AIMDLimit.newBuilder()
                .minLimit(Math.min(FLOOR, ceiling))
                .initialLimit(Math.min(ceiling, 16))
                .maxLimit(ceiling)
                .backoffRatio(0.9)
                .timeout(slow.toNanos(), NANOSECONDS)
                .build();
    }

    /** A share that can take eight ninths of what the others leave. */
    Share largeShare() {
        return new Share(8);
    }

    /** A share that can take half of what the others leave. */
    public Share smallShare() {
        return new Share(1);
    }

    public int limit() {
        return limit.getLimit();
    }

    public int inFlight() {
        return inFlight.get();
    }

    private void admit() {
        for (Share share = nextShare(); share != null; share = nextShare()) {
            shares.remove(share);
            share.startNext();
        }
    }

    private @Nullable Share nextShare() {
        int free = limit() - inFlight();
        Share next = null;
        for (Share share : shares) {
            if (share.running < share.weight * free && (next == null || share.running < next.running)) {
                next = share;
            }
        }
        return next;
    }

    /** One lane's requests. It stays below its weight times the free places, so a lane that is stuck leaves some free. */
    public final class Share {
        private final int weight;
        private final Queue<Runnable> waiting = new ArrayDeque<>();
        private int running;

        private Share(int weight) {
            this.weight = weight;
        }

        /** Each subscription makes the request once. It holds its place until it is answered, even if cancelled. */
        <T> Mono<T> run(Supplier<CompletionStage<T>> request) {
            return Mono.create(sink -> {
                if (waiting.isEmpty()) {
                    shares.add(this);
                }
                waiting.add(() -> start(request, sink));
                admit();
            });
        }

        private void startNext() {
            Runnable request = waiting.remove();
            if (!waiting.isEmpty()) {
                shares.add(this);
            }
            running++;
            inFlight.incrementAndGet();
            try {
                request.run();
            } catch (RuntimeException | Error e) {
                // The caller may be another request, which would take the failure for its own and retry.
                FatalErrors.of(Thread.currentThread(), e);
            }
        }

        private <T> void start(Supplier<CompletionStage<T>> request, MonoSink<T> sink) {
            long start = System.nanoTime();
            var _ = request.get().whenComplete((answer, thrown) -> {
                long nanos = System.nanoTime() - start;
                Throwable failure = thrown instanceof CompletionException ? thrown.getCause() : thrown;
                writeThread.execute(() -> {
                    running--;
                    // One lane's missing table or refused row is no reason to slow the others.
                    boolean overloaded = failure != null && RetryCause.of(failure) != RetryCause.SCHEMA;
                    limit.onSample(start, nanos, inFlight.getAndDecrement(), overloaded);
                    admit();
                    if (failure == null) {
                        sink.success(answer);
                    } else {
                        sink.error(failure);
                    }
                });
            });
        }
    }
}
