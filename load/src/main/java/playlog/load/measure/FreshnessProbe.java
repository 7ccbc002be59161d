package playlog.load.measure;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import playlog.load.drive.ApiClient;
import playlog.model.Play;
import reactor.core.Disposable;
import reactor.core.Disposables;
import reactor.core.Exceptions;
import reactor.core.publisher.Mono;

/** Measures freshness by polling the API for sampled plays until each appears. */
public final class FreshnessProbe implements AutoCloseable {
    /** The delay grows with the number of pending plays, which caps the total polling rate under a backlog. */
    private static final Duration POLL_DELAY_PER_PLAY = Duration.ofMillis(4);

    private static final Duration MAX_POLL_DELAY = Duration.ofSeconds(10);

    private final ApiClient api;
    private final LatencyRecorder freshness;
    private final Disposable.Composite subscriptions = Disposables.composite();
    private final AtomicInteger pending = new AtomicInteger();
    private final AtomicInteger neverSeen = new AtomicInteger();
    private volatile boolean allStored;
    private volatile @Nullable Throwable failure;

    public FreshnessProbe(ApiClient api, LatencyRecorder freshness) {
        this.api = api;
        this.freshness = freshness;
    }

    public void watch(Play play, long dueNanos) {
        pending.incrementAndGet();
        Disposable.Swap subscription = Disposables.swap();
        subscriptions.add(subscription);
        subscription.update(Mono.defer(() -> poll(play))
                .repeatWhenEmpty(misses -> misses.concatMap(_ -> Mono.delay(pollDelay())))
                .doFinally(_ -> {
                    subscriptions.remove(subscription);
                    pending.decrementAndGet();
                })
                .subscribe(seen -> {
                    if (seen) {
                        freshness.recordSince(dueNanos);
                    } else {
                        neverSeen.incrementAndGet();
                    }
                }));
    }

    /** Call once everything is committed. Waits for a last poll of each pending play, and throws if the API fails. */
    public void awaitAll() throws InterruptedException {
        allStored = true;
        while (pending.get() > 0 && failure == null) {
            Thread.sleep(POLL_DELAY_PER_PLAY.toMillis());
        }
        if (failure != null) {
            throw Exceptions.propagate(failure);
        }
    }

    /** How many sampled plays the API did not return after their offsets were committed. */
    public int neverSeen() {
        return neverSeen.get();
    }

    @Override
    public void close() {
        subscriptions.dispose();
    }

    /** Empty while the play may yet appear. */
    private Mono<Boolean> poll(Play play) {
        if (allStored) {
            return api.hasPlay(play)
                    .retryWhen(ApiClient.RETRY_WHILE_UNREACHABLE)
                    .doOnError(error -> failure = error)
                    .onErrorReturn(false);
        }
        return api.hasPlay(play).onErrorReturn(false).filter(seen -> seen);
    }

    private Duration pollDelay() {
        return Collections.min(List.of(POLL_DELAY_PER_PLAY.multipliedBy(pending.get()), MAX_POLL_DELAY));
    }
}
