package playlog.api.http;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import playlog.api.http.Bulkhead.Limits;
import reactor.core.publisher.Flux;
import reactor.test.StepVerifier;

class BulkheadTest {
    private static final Duration SOON = Duration.ofSeconds(10);

    private final ScheduledExecutorService executor = Executors.newSingleThreadScheduledExecutor();
    private final Bulkhead bulkhead = new Bulkhead(new Limits(1, 1, Duration.ofMillis(20), 10), executor);
    private final CompletableFuture<String> slowRead = new CompletableFuture<>();
    private final List<String> started = new CopyOnWriteArrayList<>();
    private final AtomicLong nanos = new AtomicLong(Duration.ofHours(1).toNanos());

    @AfterEach
    void stop() {
        executor.shutdownNow();
    }

    @Test
    void aNewRequestIsShedWhileOneInFlightKeepsWaiting() {
        bulkhead.admit("key", () -> slowRead).subscribe();
        CompletableFuture<String> underWay =
                bulkhead.readmit("key", () -> read("under way")).toFuture();

        StepVerifier.create(bulkhead.admit("key", () -> read("new")))
                .expectErrorMessage(Problem.overloaded().getMessage())
                .verify(SOON);
        slowRead.complete("done");

        assertThat(underWay).succeedsWithin(SOON).isEqualTo("under way");
        assertThat(started).containsExactly("under way");
    }

    @Test
    void cancellingReleasesNoPermitEarlyAndStartsNoRead() {
        bulkhead.admit("key", () -> slowRead).subscribe().dispose();
        bulkhead.readmit("key", () -> read("abandoned")).subscribe().dispose();
        CompletableFuture<String> next =
                bulkhead.readmit("key", () -> read("next")).toFuture();
        assertThat(started).isEmpty();

        slowRead.complete("done");

        assertThat(next).succeedsWithin(SOON);
        assertThat(started).containsExactly("next");
    }

    @Test
    void aReadThatThrowsReleasesItsPermit() {
        StepVerifier.create(bulkhead.admit("key", () -> {
                    throw new IllegalStateException();
                }))
                .verifyError(IllegalStateException.class);

        assertThat(bulkhead.admit("key", () -> read("next")).block(SOON)).isEqualTo("next");
    }

    @Test
    void aKeyHasOnePermitUntilAReadSucceedsAndThenItsShare() throws Exception {
        var wide = new Bulkhead(new Limits(4, 2, SOON, 10), executor);
        var reads = Stream.generate(CompletableFuture<String>::new).limit(6).toList();
        reads.forEach(read -> wide.admit("busy", () -> read("busy").thenCompose(_ -> read))
                .onErrorComplete()
                .subscribe());
        assertThat(startedSoFar()).hasSize(1);

        reads.get(0).completeExceptionally(new IllegalStateException());
        assertThat(startedSoFar()).hasSize(2);

        reads.get(1).complete("done");
        assertThat(startedSoFar()).hasSize(4);
        assertThat(wide.admit("other", () -> read("other")).toFuture()).isCompleted();
    }

    @ParameterizedTest
    @CsvSource({"29, 4", "30, 2"})
    void aKeyGetsEveryPermitOnlyAfterAReadOfUnder30Millis(int millis, int permits) throws Exception {
        var reads = queueReadsOfOneKey();

        nanos.addAndGet(Duration.ofMillis(millis).toNanos());
        reads.get(0).complete("done");

        assertThat(startedSoFar()).hasSize(1 + permits);
    }

    @Test
    void oneSlowReadReturnsAQuickKeyToItsShare() throws Exception {
        var reads = queueReadsOfOneKey();
        reads.get(0).complete("quick");
        assertThat(startedSoFar()).hasSize(5);

        nanos.addAndGet(Duration.ofMillis(30).toNanos());
        reads.get(1).complete("slow");
        reads.get(2).complete("slow");
        assertThat(startedSoFar()).hasSize(5);

        reads.get(3).complete("slow");
        assertThat(startedSoFar()).hasSize(6);
    }

    @Test
    void keysAreServedRoundRobin() {
        bulkhead.admit("a", () -> slowRead).subscribe();
        var last = Flux.just("a1", "a2", "a3", "b1", "b2", "c1")
                .flatMap(name -> bulkhead.readmit(name.charAt(0), () -> read(name)))
                .then()
                .toFuture();

        slowRead.complete("done");

        assertThat(last).succeedsWithin(SOON);
        assertThat(started).containsExactly("a1", "b1", "c1", "a2", "b2", "a3");
    }

    @Test
    void oneKeyFillsHalfTheQueueAndCancelledReadsLeaveIt() {
        var queueing = new Bulkhead(new Limits(1, 1, Duration.ofHours(1), 4), executor);
        queueing.admit("busy", () -> slowRead).subscribe();
        queueing.admit("busy", () -> read("first")).subscribe();
        var second = queueing.admit("busy", () -> read("second")).subscribe();

        assertThat(queueing.admit("busy", () -> read("shed")).toFuture()).isCompletedExceptionally();
        second.dispose();
        assertThat(queueing.admit("busy", () -> read("third")).toFuture()).isNotDone();
        assertThat(queueing.admit("other", () -> read("other")).toFuture()).isNotDone();
    }

    /** Eight unfinished reads, in a bulkhead of 4 permits of which a key gets 2, or all while it is quick. */
    private List<CompletableFuture<String>> queueReadsOfOneKey() {
        var timed = new Bulkhead(new Limits(4, 2, 4, Duration.ofHours(1), 100), executor, nanos::get);
        var reads = Stream.generate(CompletableFuture<String>::new).limit(8).toList();
        reads.forEach(read ->
                timed.admit("key", () -> read("key").thenCompose(_ -> read)).subscribe());
        return reads;
    }

    private List<String> startedSoFar() throws Exception {
        return executor.submit(() -> List.copyOf(started)).get();
    }

    private CompletionStage<String> read(String name) {
        started.add(name);
        return CompletableFuture.completedStage(name);
    }
}
