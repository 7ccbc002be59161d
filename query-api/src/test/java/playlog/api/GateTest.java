package playlog.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import reactor.test.StepVerifier;

class GateTest {
    private static final Duration SOON = Duration.ofSeconds(10);

    private final ScheduledExecutorService executor = Executors.newSingleThreadScheduledExecutor();
    private final Gate gate = new Gate(1, Duration.ofMillis(20), executor);
    private final CompletableFuture<String> slowRead = new CompletableFuture<>();
    private final List<String> started = new CopyOnWriteArrayList<>();

    @AfterEach
    void stop() {
        executor.shutdownNow();
    }

    @Test
    void aNewRequestIsShedWhileOneUnderWayWaitsItsTurn() {
        gate.admit(() -> slowRead).subscribe();
        CompletableFuture<String> underWay =
                gate.readmit(() -> read("under way")).toFuture();

        StepVerifier.create(gate.admit(() -> read("new")))
                .expectErrorMessage(Problem.overloaded().getMessage())
                .verify(SOON);
        slowRead.complete("done");

        assertThat(underWay).succeedsWithin(SOON).isEqualTo("under way");
        assertThat(started).containsExactly("under way");
    }

    @Test
    void hangingUpFreesNoPlaceEarlyAndStartsNoRead() {
        gate.admit(() -> slowRead).subscribe().dispose();
        gate.readmit(() -> read("abandoned")).subscribe().dispose();
        CompletableFuture<String> next = gate.readmit(() -> read("next")).toFuture();
        assertThat(started).isEmpty();

        slowRead.complete("done");

        assertThat(next).succeedsWithin(SOON);
        assertThat(started).containsExactly("next");
    }

    @Test
    void aReadThatThrowsGivesUpItsPlace() {
        StepVerifier.create(gate.admit(() -> {
                    throw new IllegalStateException();
                }))
                .verifyError(IllegalStateException.class);

        assertThat(gate.admit(() -> read("next")).block(SOON)).isEqualTo("next");
    }

    private CompletionStage<String> read(String name) {
        started.add(name);
        return CompletableFuture.completedStage(name);
    }
}
