package playlog.load;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import playlog.event.Play;
import playlog.kafka.EventProducer;
import playlog.kafka.Topic;
import playlog.service.StatusLine;
import reactor.core.publisher.Mono;

/** Sends workloads, each at its own rate, and follows them until they are readable. */
final class Driver {
    private static final long SAMPLE_INTERVAL_NANOS = Duration.ofMillis(50).toNanos();
    private static final int MAX_PROFILES = 1_000;

    private final EventProducer producer;
    private final Backlog backlog;
    private final Api api;
    private final Reads reads;
    private final LoadMetrics metrics;
    private final StatusLine progress;

    Driver(EventProducer producer, Backlog backlog, Api api, Reads reads, LoadMetrics metrics, StatusLine progress) {
        this.producer = producer;
        this.backlog = backlog;
        this.api = api;
        this.reads = reads;
        this.metrics = metrics;
        this.progress = progress;
    }

    /** The outcome is handed over even when the run fails or is interrupted midway. */
    void run(Workload workload, long rate, Consumer<Outcome> outcomes) throws InterruptedException {
        boolean sentBefore = Api.await(api.holds(workload.event(0)));
        if (sentBefore) {
            progress.note(
                    "These plays are already stored, so freshness cannot be measured. Leave out --end for new ones.");
        }
        int profiles = publishProfiles(workload);

        AtomicLong published = new AtomicLong();
        AtomicBoolean sending = new AtomicBoolean(true);
        double earlierReadErrors = metrics.readErrors().count();
        Sightings sightings = new Sightings(api, metrics.freshness());
        CompletableFuture<Void> reading =
                reads.during(sending::get, workload, profiles, published::get).toFuture();
        long start = System.nanoTime();
        Duration publishing = null;
        Duration allStored = null;
        try (sightings) {
            publish(workload, rate, published, sentBefore ? null : sightings);
            publishing = since(start);
            sending.set(false);
            backlog.awaitStored(Topic.PLAYS);
            allStored = since(start);
            sightings.awaitAll();
            Api.await(Mono.fromFuture(reading).thenReturn(true));
        } finally {
            reading.cancel(false);
            outcomes.accept(new Outcome(
                    workload,
                    rate,
                    published.get(),
                    requireNonNullElse(publishing, since(start)),
                    allStored,
                    metrics.freshness().endRun(),
                    sightings.neverSeen(),
                    metrics.profileReads().endRun(),
                    metrics.historyReads().endRun(),
                    Math.round(metrics.readErrors().count() - earlierReadErrors)));
        }
    }

    /** Gives Q8 something to find, and connects the producer before the clock starts. */
    private int publishProfiles(Workload workload) throws InterruptedException {
        int profiles = Math.min(workload.users(), MAX_PROFILES);
        IntStream.range(0, profiles).mapToObj(workload::profileOf).forEach(producer::send);
        producer.flush();
        if (reads.wanted()) {
            backlog.awaitStored(Topic.USERS);
        }
        return profiles;
    }

    private void publish(Workload workload, long rate, AtomicLong published, @Nullable Sightings sightings)
            throws InterruptedException {
        Runnable count = () -> {
            published.incrementAndGet();
            metrics.published().increment();
        };
        long nextSample = System.nanoTime();
        Pace pace = new Pace(rate);
        metrics.targetRate().set(rate);
        try {
            for (long position = 0; position < workload.events(); position++) {
                Play play = workload.event(position);
                long due = pace.await(position);
                if (sightings != null && (due - nextSample >= 0 || position == workload.events() - 1)) {
                    nextSample = due + SAMPLE_INTERVAL_NANOS;
                    producer.send(play, () -> {
                        count.run();
                        sightings.watch(play, due);
                    });
                } else {
                    producer.send(play, count);
                }
            }
            producer.flush();
        } finally {
            metrics.targetRate().set(0);
        }
    }

    private static Duration since(long startNanos) {
        return Duration.ofNanos(System.nanoTime() - startNanos);
    }
}
