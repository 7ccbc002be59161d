package playlog.api.http;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;

/**
 * Limits concurrent reads to a fixed number of permits, which bounds the rows in memory and the load on Cassandra. The
 * others queue, and are served round robin by key: the user or catalog list they read. A read holds its permit until it
 * ends, even if its client has disconnected.
 *
 * <p>A key has one permit until one of its reads succeeds. Otherwise a burst would have Cassandra scan the same
 * tombstones many times at once, each too slowly to be refused before it times out.
 */
public final class Bulkhead {
    /**
     * @param permitsPerKey the most permits that one key can hold
     * @param permitsPerQuickKey the same while its reads are quick, so that a popular key need not queue
     * @param maxWait how long a new request waits before it is shed
     * @param queueCapacity beyond this new requests are shed at once; one key can fill half of what others leave
     */
    record Limits(int permits, int permitsPerKey, int permitsPerQuickKey, Duration maxWait, int queueCapacity) {
        Limits(int permits, int permitsPerKey, Duration maxWait, int queueCapacity) {
            this(permits, permitsPerKey, permitsPerKey, maxWait, queueCapacity);
        }
    }

    /** An ordinary page takes a few milliseconds, and one past tens of thousands of tombstones longer than this. */
    private static final long QUICK_NANOS = Duration.ofMillis(30).toNanos();

    private final Limits limits;
    private final ScheduledExecutorService executor;
    private final LongSupplier nanoClock;
    private final Multiset<Object> running = HashMultiset.create();

    /** Each active key's permit limit, set by the latency of its last successful read. */
    private final Map<Object, Integer> permitsByKey = new HashMap<>();

    /** In round-robin order. */
    private final Map<Object, Set<Runnable>> waiting = new LinkedHashMap<>();

    private int waitingCount;

    Bulkhead(Limits limits, ScheduledExecutorService executor) {
        this(limits, executor, System::nanoTime);
    }

    Bulkhead(Limits limits, ScheduledExecutorService executor, LongSupplier nanoClock) {
        this.limits = limits;
        this.executor = executor;
        this.nanoClock = nanoClock;
    }

    /** Runs the read, or fails as overloaded if it gets no permit within {@code maxWait}. */
    public <T> Mono<T> admit(Object key, Supplier<CompletionStage<T>> read) {
        return Mono.fromFuture(() -> submit(key, read, true));
    }

    /** Runs the read however long it must wait, because its request is already in flight. */
    <T> Mono<T> readmit(Object key, Supplier<CompletionStage<T>> read) {
        return Mono.fromFuture(() -> submit(key, read, false));
    }

    /** Like {@link #admit}, for a series of steps, which stops and releases its permit when cancelled. */
    public Mono<Void> admitSteps(Object key, Mono<Void> steps) {
        Sinks.Empty<Void> cancelled = Sinks.empty();
        return admit(key, () -> steps.takeUntilOther(cancelled.asMono()).toFuture())
                .doOnCancel(cancelled::tryEmitEmpty);
    }

    private <T> CompletableFuture<T> submit(Object key, Supplier<CompletionStage<T>> read, boolean mayShed) {
        CompletableFuture<T> result = new CompletableFuture<>();
        Runnable start = () -> run(key, read, result);
        if (acquireOrQueue(key, start, mayShed)) {
            start.run();
            return result;
        }
        var _ = result.whenComplete((_, _) -> dequeue(key, start));
        if (mayShed) {
            Future<?> deadline = executor.schedule(
                    () -> dequeue(key, start) && result.completeExceptionally(Problem.overloaded()),
                    limits.maxWait().toMillis(),
                    MILLISECONDS);
            // A pending timer would keep the result in memory.
            var _ = result.whenComplete((_, _) -> deadline.cancel(false));
        }
        return result;
    }

    private <T> void run(Object key, Supplier<CompletionStage<T>> read, CompletableFuture<T> result) {
        if (result.isCancelled()) {
            release(key);
            return;
        }
        long start = nanoClock.getAsLong();
        CompletableFuture.completedStage(read).thenCompose(Supplier::get).whenComplete((value, failure) -> {
            if (failure == null) {
                releaseAfterSuccess(key, nanoClock.getAsLong() - start);
                result.complete(value);
            } else {
                release(key);
                result.completeExceptionally(failure);
            }
        });
    }

    private synchronized boolean acquireOrQueue(Object key, Runnable start, boolean mayShed) {
        if (hasPermitFor(key)) {
            running.add(key);
            return true;
        }
        if (mayShed && waiting.getOrDefault(key, Set.of()).size() >= limits.queueCapacity() - waitingCount) {
            throw Problem.overloaded();
        }
        waiting.computeIfAbsent(key, _ -> new LinkedHashSet<>()).add(start);
        waitingCount++;
        return false;
    }

    private synchronized boolean dequeue(Object key, Runnable start) {
        Set<Runnable> queue = waiting.get(key);
        if (queue == null || !queue.remove(start)) {
            return false;
        }
        waitingCount--;
        if (queue.isEmpty()) {
            waiting.remove(key);
            forgetIfIdle(key);
        }
        return true;
    }

    private synchronized void releaseAfterSuccess(Object key, long nanos) {
        permitsByKey.put(key, nanos < QUICK_NANOS ? limits.permitsPerQuickKey() : limits.permitsPerKey());
        release(key);
    }

    private synchronized void release(Object key) {
        running.remove(key);
        for (Object next = nextEligibleKey(); next != null; next = nextEligibleKey()) {
            startFirst(next);
        }
        forgetIfIdle(key);
    }

    private @Nullable Object nextEligibleKey() {
        for (Object key : waiting.keySet()) {
            if (hasPermitFor(key)) {
                return key;
            }
        }
        return null;
    }

    private void startFirst(Object key) {
        // Reinserting moves the key to the back of the round-robin order.
        Set<Runnable> queue = requireNonNull(waiting.remove(key));
        waiting.put(key, queue);
        Runnable start = queue.iterator().next();
        running.add(key);
        dequeue(key, start);
        // Called directly, a run of reads that fail at once would overflow the stack.
        executor.execute(start);
    }

    /** Whether a read of this key would start at once. */
    public synchronized boolean hasPermitFor(Object key) {
        return running.size() < limits.permits() && running.count(key) < permitsByKey.getOrDefault(key, 1);
    }

    private void forgetIfIdle(Object key) {
        if (!running.contains(key) && !waiting.containsKey(key)) {
            permitsByKey.remove(key);
        }
    }
}
