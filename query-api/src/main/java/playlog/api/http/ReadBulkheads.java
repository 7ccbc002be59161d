package playlog.api.http;

import java.time.Duration;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import playlog.api.http.Bulkhead.Limits;
import playlog.cassandra.select.TooManyTombstonesException;
import reactor.core.publisher.Mono;

/**
 * A bulkhead for each kind of work, so that a slow kind never blocks a quicker one. A play takes up to 18 KiB of heap,
 * so reads hold up to 170 MiB, and the counts of summaries up to 60 MiB.
 *
 * @param counted for a summary's reads within one month. Their rows are counted as they arrive, and are never kept.
 * @param sliced for the reads that meet too many tombstones
 * @param summaries bounds the counts that summaries keep between their reads, each of which takes a permit from one of
 *     the above
 * @param largeSummaries does the same for more plays than a listener can reach in a month
 * @param largeBodies a permit for each byte of the responses that are being sent whole and are larger than a chunk
 */
public record ReadBulkheads(
        Bulkhead small,
        Bulkhead large,
        Bulkhead counted,
        Bulkhead sliced,
        Bulkhead summaries,
        Bulkhead largeSummaries,
        Semaphore largeBodies) {
    public static final int SMALL_ROWS = 100;

    private static final int LARGE_BODY_BYTES = 16 << 20;
    private static final Duration MAX_WAIT = Duration.ofSeconds(2);
    private static final Duration SLOW_WORK_MAX_WAIT = Duration.ofMinutes(1);

    /** A read that changes nothing unless it succeeds, so that it can be run again. */
    public interface Read<T> {
        CompletionStage<T> run(BooleanSupplier maySlice);
    }

    /** Slow work may queue for only part of the requests that can be in flight. */
    public ReadBulkheads(ScheduledExecutorService executor, int maxRequests) {
        this(
                new Bulkhead(new Limits(48, 8, 48, MAX_WAIT, Integer.MAX_VALUE), executor),
                new Bulkhead(new Limits(3, 2, MAX_WAIT, Integer.MAX_VALUE), executor),
                new Bulkhead(new Limits(6, 2, 6, MAX_WAIT, Integer.MAX_VALUE), executor),
                new Bulkhead(new Limits(2, 1, SLOW_WORK_MAX_WAIT, maxRequests / 2), executor),
                new Bulkhead(new Limits(16, 2, SLOW_WORK_MAX_WAIT, maxRequests / 2), executor),
                new Bulkhead(new Limits(2, 1, SLOW_WORK_MAX_WAIT, maxRequests / 2), executor),
                new Semaphore(LARGE_BODY_BYTES));
    }

    /** Runs a request's first read, which can be shed. */
    public <T> Mono<T> admit(Object key, int rows, Read<T> read) {
        return submit(forRows(rows), read, (bulkhead, task) -> bulkhead.admit(key, task));
    }

    /** Runs a further read of a request, which is never shed. */
    public <T> Mono<T> readmit(Object key, int rows, Read<T> read) {
        return submit(forRows(rows), read, (bulkhead, task) -> bulkhead.readmit(key, task));
    }

    /** Like {@link #readmit}, for a single query whose rows are dropped at once. */
    public <T> Mono<T> readmitToCount(Object key, Read<T> read) {
        return submit(counted, read, (bulkhead, task) -> bulkhead.readmit(key, task));
    }

    private Bulkhead forRows(int rows) {
        return rows <= SMALL_ROWS ? small : large;
    }

    private <T> Mono<T> submit(
            Bulkhead first, Read<T> read, BiFunction<Bulkhead, Supplier<CompletionStage<T>>, Mono<T>> admission) {
        return admission
                .apply(first, () -> read.run(() -> false))
                .onErrorResume(TooManyTombstonesException.class, _ -> {
                    AtomicBoolean subscribed = new AtomicBoolean(true);
                    return admission
                            .apply(sliced, () -> read.run(subscribed::get))
                            .doOnCancel(() -> subscribed.set(false));
                });
    }
}
