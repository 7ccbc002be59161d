package playlog.api;

import java.time.Duration;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import playlog.api.Gate.Limits;
import playlog.store.TooManyTombstonesException;
import reactor.core.publisher.Mono;

/**
 * A gate for each kind of work, so that a slow kind never holds up a quicker one. A play takes up to 12 KiB of heap, so
 * reads hold up to 150 MiB, and the counts of summaries up to 60 MiB.
 *
 * @param sliced for the reads that meet too many tombstones
 * @param summaries bounds the counts that summaries keep between their reads, which pass the other gates one by one
 * @param largeSummaries does so for months beyond {@link SummaryReader#ORDINARY_PLAYS}
 */
record Gates(Gate small, Gate large, Gate sliced, Gate summaries, Gate largeSummaries) {
    private static final int SMALL_ROWS = 100;
    private static final Duration PATIENCE = Duration.ofSeconds(2);
    private static final Duration SLOW_WORK_PATIENCE = Duration.ofMinutes(1);

    /** A read that changes nothing unless it succeeds, so that it can be run again. */
    interface Read<T> {
        CompletionStage<T> run(BooleanSupplier maySlice);
    }

    /** Slow work may queue for only part of the requests that can be under way. */
    Gates(ScheduledExecutorService executor, int maxRequests) {
        this(
                new Gate(new Limits(64, 8, 64, PATIENCE, Integer.MAX_VALUE), executor),
                new Gate(new Limits(4, 2, PATIENCE, Integer.MAX_VALUE), executor),
                new Gate(new Limits(2, 1, SLOW_WORK_PATIENCE, maxRequests / 2), executor),
                new Gate(new Limits(16, 2, SLOW_WORK_PATIENCE, maxRequests / 2), executor),
                new Gate(new Limits(2, 1, SLOW_WORK_PATIENCE, maxRequests / 2), executor));
    }

    /** Runs a request's first read, which can be shed. */
    <T> Mono<T> admit(Object key, int rows, Read<T> read) {
        return pass(rows, read, (gate, task) -> gate.admit(key, task));
    }

    /** Runs a further read of a request, which waits for as long as it must. */
    <T> Mono<T> readmit(Object key, int rows, Read<T> read) {
        return pass(rows, read, (gate, task) -> gate.readmit(key, task));
    }

    private <T> Mono<T> pass(int rows, Read<T> read, BiFunction<Gate, Supplier<CompletionStage<T>>, Mono<T>> entry) {
        return entry.apply(rows <= SMALL_ROWS ? small : large, () -> read.run(() -> false))
                .onErrorResume(TooManyTombstonesException.class, refused -> {
                    AtomicBoolean wanted = new AtomicBoolean(true);
                    return entry.apply(sliced, () -> read.run(wanted::get)).doOnCancel(() -> wanted.set(false));
                });
    }
}
