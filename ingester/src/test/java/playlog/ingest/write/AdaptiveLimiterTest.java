package playlog.ingest.write;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class AdaptiveLimiterTest {
    private final AdaptiveLimiter limit = new AdaptiveLimiter(20, Duration.ofHours(1));
    private final Queue<CompletableFuture<String>> inFlight = new ArrayDeque<>();

    @Test
    void growsToItsCeilingFallsWithFailuresAndRecovers() {
        IntStream.range(0, 1_000).forEach(i -> request());

        answer(100, future -> future.complete("ok"));
        assertThat(inFlight).hasSize(20);

        answer(100, future -> future.completeExceptionally(new IOException("timeout")));
        assertThat(inFlight).hasSize(2);

        answer(100, future -> future.complete("ok"));
        assertThat(inFlight).hasSize(20);
    }

    @Test
    void aLongQueueOfRequestsThatFailAtOnceDoesNotOverflowTheStack() {
        IntStream.range(0, 16).forEach(i -> request());
        var failures = new AtomicInteger();
        for (int i = 0; i < 50_000; i++) {
            limit.run(() -> CompletableFuture.failedFuture(new IOException("no node")))
                    .subscribe(answer -> {}, failure -> failures.incrementAndGet());
        }

        answer(16, future -> future.complete("ok"));

        assertThat(failures).hasValue(50_000);
    }

    @Test
    void aRequestCanPassTheQueueButNotTheLimit() {
        IntStream.range(0, 1_000).forEach(i -> request());
        var next =
                limit.runNext(() -> CompletableFuture.completedFuture("next")).toFuture();
        assertThat(next).isNotDone();

        answer(1, future -> future.complete("ok"));

        assertThat(next).isCompletedWithValue("next");
    }

    private void request() {
        limit.<String>run(() -> {
                    var future = new CompletableFuture<String>();
                    inFlight.add(future);
                    return future;
                })
                .onErrorComplete()
                .subscribe();
    }

    private void answer(int count, Consumer<CompletableFuture<String>> answer) {
        for (int i = 0; i < count; i++) {
            answer.accept(inFlight.remove());
            assertThat(inFlight).hasSizeLessThanOrEqualTo(20);
        }
    }
}
