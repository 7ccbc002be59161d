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
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;

/**
 * Lets a fixed number of reads run at once, which bounds the rows in memory and the load on Cassandra. The others wait,
 * and are taken round robin by key: the user or catalog list they read. A read keeps its place until it ends, even if
 * its client has gone.
 *
 * <p>A key has one place until one of its reads succeeds. Otherwise a burst would have Cassandra scan the same
 * tombstones many times at once, each too slowly to be refused before it times out.
 */
public final class Bulkhead {
    /**
     * @param widthPerKey the most places that one key's reads can have
     * @param widthPerQuickKey the same while its reads are quick, so that a popular key need not queue
     * @param patience how long a new request waits before it is shed
     * @param room how many may wait before new requests are shed at once; one key can fill half of what others leave
     */
    record Limits(int width, int widthPerKey, int widthPerQuickKey, Duration patience, int room) {
        Limits(int width, int widthPerKey, Duration patience, int room) {
            this(width, widthPerKey, widthPerKey, patience, room);
        }
    }

    /** An ordinary page takes a few milliseconds, and one past tens of thousands of tombstones longer than this. */
    private static final long QUICK_NANOS = Duration.ofMillis(30).toNanos();

    private final Limits limits;
    private final ScheduledExecutorService executor;
    private final Multiset<Object> running = HashMultiset.create();

    /** The places that a key may have, by its last read that succeeded since it was idle. */
    private final Map<Object, Integer> widths = new HashMap<>();

    /** Keys are in the order of their turns. */
    private final Map<Object, Set<Runnable>> waiting = new LinkedHashMap<>();

    private int waitingCount;

    Bulkhead(Limits limits, ScheduledExecutorService executor) {
        this.limits = limits;
        this.executor = executor;
    }

    /** Runs the read, or fails as overloaded if its turn does not come in time. */
    <T> Mono<T> admit(Object key, Supplier<CompletionStage<T>> read) {
        return Mono.fromFuture(() -> enter(key, read, true));
    }

    /** Runs the read however long it must wait, because its request is under way. */
    <T> Mono<T> readmit(Object key, Supplier<CompletionStage<T>> read) {
        return Mono.fromFuture(() -> enter(key, read, false));
    }

    /** Like {@link #admit}, for a series of steps, which stops and gives up its place when its client goes. */
    public Mono<Void> admitSteps(Object key, Mono<Void> steps) {
        Sinks.Empty<Void> gone = Sinks.empty();
        return admit(key, () -> steps.takeUntilOther(gone.asMono()).toFuture()).doOnCancel(gone::tryEmitEmpty);
    }

    private <T> CompletableFuture<T> enter(Object key, Supplier<CompletionStage<T>> read, boolean mayShed) {
        CompletableFuture<T> result = new CompletableFuture<>();
        Runnable start = () -> run(key, read, result);
        if (takePlaceOrQueue(key, start, mayShed)) {
            start.run();
            return result;
        }
        Future<?> unused = result.whenComplete((value, failure) -> dequeue(key, start));
        if (mayShed) {
            Future<?> deadline = executor.schedule(
                    () -> dequeue(key, start) && result.completeExceptionally(Problem.overloaded()),
                    limits.patience().toMillis(),
                    MILLISECONDS);
            // A deadline left waiting would keep the result in memory.
            unused = result.whenComplete((value, failure) -> deadline.cancel(false));
        }
        return result;
    }

    private <T> void run(Object key, Supplier<CompletionStage<T>> read, CompletableFuture<T> result) {
        if (result.isCancelled()) {
            leave(key);
            return;
        }
        long start = System.nanoTime();
        CompletableFuture.completedStage(read).thenCompose(Supplier::get).whenComplete((value, failure) -> {
            if (failure == null) {
                leaveAfterSuccess(key, System.nanoTime() - start);
                result.complete(value);
            } else {
                leave(key);
                result.completeExceptionally(failure);
            }
        });
    }

    private synchronized boolean takePlaceOrQueue(Object key, Runnable start, boolean mayShed) {
        if (hasPlaceFor(key)) {
            running.add(key);
            return true;
        }
        if (mayShed && waiting.getOrDefault(key, Set.of()).size() >= limits.room() - waitingCount) {
            throw Problem.overloaded();
        }
        waiting.computeIfAbsent(key, unused -> new LinkedHashSet<>()).add(start);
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

    private synchronized void leaveAfterSuccess(Object key, long nanos) {
        widths.put(key, nanos < QUICK_NANOS ? limits.widthPerQuickKey() : limits.widthPerKey());
        leave(key);
    }

    private synchronized void leave(Object key) {
        running.remove(key);
        for (Object next = nextInTurn(); next != null; next = nextInTurn()) {
            startFirst(next);
        }
        forgetIfIdle(key);
    }

    private @Nullable Object nextInTurn() {
        for (Object key : waiting.keySet()) {
            if (hasPlaceFor(key)) {
                return key;
            }
        }
        return null;
    }

    private void startFirst(Object key) {
        // Putting it back sends the key to the end of the round.
        Set<Runnable> queue = requireNonNull(waiting.remove(key));
        waiting.put(key, queue);
        Runnable start = queue.iterator().next();
        running.add(key);
        dequeue(key, start);
        // Called directly, a run of reads that fail at once would overflow the stack.
        executor.execute(start);
    }

    private boolean hasPlaceFor(Object key) {
        return running.size() < limits.width() && running.count(key) < widths.getOrDefault(key, 1);
    }

    private void forgetIfIdle(Object key) {
        if (!running.contains(key) && !waiting.containsKey(key)) {
            widths.remove(key);
        }
    }
}
