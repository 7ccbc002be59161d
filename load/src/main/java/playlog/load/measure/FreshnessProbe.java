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

/** Measures freshness by asking the API for sampled plays until each appears. */
public final class FreshnessProbe implements AutoCloseable {
    /** Each play's pause grows with the number awaited, so that a backlog does not flood the API with questions. */
    private static final Duration PAUSE_PER_PLAY = Duration.ofMillis(4);

    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(10);

    private final ApiClient api;
    private final LatencyRecorder freshness;
    private final Disposable.Composite watches = Disposables.composite();
    private final AtomicInteger awaited = new AtomicInteger();
    private final AtomicInteger neverSeen = new AtomicInteger();
    private volatile boolean allStored;
    private volatile @Nullable Throwable failure;

    public FreshnessProbe(ApiClient api, LatencyRecorder freshness) {
        this.api = api;
        this.freshness = freshness;
    }

    public void watch(Play play, long dueNanos) {
        awaited.incrementAndGet();
        Disposable.Swap watch = Disposables.swap();
        watches.add(watch);
        watch.update(Mono.defer(() -> look(play))
                .repeatWhenEmpty(misses -> misses.concatMap(miss -> Mono.delay(pause())))
                .doFinally(signal -> {
                    watches.remove(watch);
                    awaited.decrementAndGet();
                })
                .subscribe(seen -> {
                    if (seen) {
                        freshness.recordSince(dueNanos);
                    } else {
                        neverSeen.incrementAndGet();
                    }
                }));
    }

    /** To be called once everything is stored. Fails if the API still lacks a sampled play. */
    public void awaitAll() throws InterruptedException {
        allStored = true;
        while (awaited.get() > 0 && failure == null) {
            Thread.sleep(PAUSE_PER_PLAY.toMillis());
        }
        if (failure != null) {
            throw Exceptions.propagate(failure);
        }
    }

    /** How many sampled plays the API lacked although the ingesters were done with them. */
    public int neverSeen() {
        return neverSeen.get();
    }

    @Override
    public void close() {
        watches.dispose();
    }

    /** Empty while the play may yet appear. */
    private Mono<Boolean> look(Play play) {
        if (allStored) {
            return api.holds(play)
                    .retryWhen(ApiClient.PATIENTLY)
                    .doOnError(error -> failure = error)
                    .onErrorReturn(false);
        }
        return api.holds(play).onErrorReturn(false).filter(seen -> seen);
    }

    private Duration pause() {
        return Collections.min(List.of(PAUSE_PER_PLAY.multipliedBy(awaited.get()), LONGEST_PAUSE));
    }
}
