package playlog.ingest.write;

import static org.assertj.core.api.Assertions.assertThat;

import com.datastax.oss.driver.api.core.servererrors.InvalidQueryException;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class AdaptiveLimiterTest {
    private final Queue<Runnable> writeThread = new ArrayDeque<>();
    private final Queue<CompletableFuture<String>> inFlight = new ArrayDeque<>();

    @Test
    void growsToItsCeilingFallsWithFailuresAndRecovers() {
        var limiter = limiter(20);
        queue(limiter.largeShare(), 1_000, inFlight);

        answer(100, future -> future.complete("ok"));
        assertThat(limiter.limit()).isEqualTo(20);
        assertThat(inFlight).hasSize(18);
        answer(100, future -> future.completeExceptionally(new IOException("timeout")));
        assertThat(inFlight).hasSize(2);
        answer(100, future -> future.complete("ok"));
        assertThat(inFlight).hasSize(18);
    }

    @Test
    void aStatementThatCassandraWillNotRunLeavesTheLimitAlone() {
        var limiter = limiter(16);
        queue(limiter.smallShare(), 1_000, inFlight);

        answer(100, future -> future.completeExceptionally(new InvalidQueryException(null, "no such table")));

        assertThat(limiter.limit()).isEqualTo(16);
    }

    @Test
    void sharesThatAreStuckLeavePlacesForTheNext() {
        var limiter = limiter(16);
        Queue<CompletableFuture<String>> stuck = new ArrayDeque<>();
        queue(limiter.smallShare(), 1_000, stuck);
        queue(limiter.smallShare(), 1_000, stuck);
        queue(limiter.largeShare(), 1_000, inFlight);

        assertThat(stuck).hasSize(8 + 4);
        assertThat(inFlight).hasSize(4);
    }

    @Test
    void withOnePlaceTheSharesTakeTurns() {
        var limiter = limiter(1);
        queue(limiter.largeShare(), 1_000, inFlight);
        var other = limiter.smallShare()
                .run(() -> CompletableFuture.completedFuture("other"))
                .toFuture();
        assertThat(other).isNotDone();

        answer(2, future -> future.complete("ok"));

        assertThat(other).isCompletedWithValue("other");
    }

    private AdaptiveLimiter limiter(int ceiling) {
        return new AdaptiveLimiter(ceiling, Duration.ofHours(1), writeThread::add);
    }

    private static void queue(AdaptiveLimiter.Share share, int requests, Queue<CompletableFuture<String>> started) {
        for (int i = 0; i < requests; i++) {
            share.<String>run(() -> {
                        var future = new CompletableFuture<String>();
                        started.add(future);
                        return future;
                    })
                    .onErrorComplete()
                    .subscribe();
        }
    }

    private void answer(int count, Consumer<CompletableFuture<String>> answer) {
        for (int i = 0; i < count; i++) {
            answer.accept(inFlight.remove());
            while (!writeThread.isEmpty()) {
                writeThread.remove().run();
            }
            assertThat(inFlight).hasSizeLessThanOrEqualTo(20);
        }
    }
}
