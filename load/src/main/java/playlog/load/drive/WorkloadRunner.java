package playlog.load.drive;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import playlog.cli.StatusLine;
import playlog.kafka.EventProducer;
import playlog.kafka.Topic;
import playlog.load.LoadMetrics;
import playlog.load.measure.ConsumerLag;
import playlog.load.measure.FreshnessProbe;
import playlog.load.measure.StepResult;
import playlog.load.workload.Workload;
import playlog.model.Play;
import reactor.core.publisher.Mono;

/** Publishes a workload at a given rate, and waits until it is readable. */
public final class WorkloadRunner {
    private static final long SAMPLE_INTERVAL_NANOS = Duration.ofMillis(50).toNanos();
    private static final int MAX_PROFILES = 1_000;

    private final EventProducer producer;
    private final ConsumerLag consumerLag;
    private final ApiClient api;
    private final ReadTraffic reads;
    private final LoadMetrics metrics;
    private final StatusLine progress;

    public WorkloadRunner(
            EventProducer producer,
            ConsumerLag consumerLag,
            ApiClient api,
            ReadTraffic reads,
            LoadMetrics metrics,
            StatusLine progress) {
        this.producer = producer;
        this.consumerLag = consumerLag;
        this.api = api;
        this.reads = reads;
        this.metrics = metrics;
        this.progress = progress;
    }

    /** Calls {@code onResult} even if the step fails or is interrupted. */
    public void run(Workload workload, long rate, Consumer<StepResult> onResult) throws InterruptedException {
        boolean sentBefore = ApiClient.await(api.hasPlay(workload.event(0)));
        if (sentBefore) {
            progress.note(
                    "These plays are already stored, so freshness cannot be measured. Leave out --end for new ones.");
        }
        int profiles = publishProfiles(workload);

        AtomicLong published = new AtomicLong();
        AtomicBoolean sending = new AtomicBoolean(true);
        double earlierReadErrors = metrics.readErrors().count();
        FreshnessProbe freshnessProbe = new FreshnessProbe(api, metrics.freshness());
        CompletableFuture<Void> reading =
                reads.during(sending::get, workload, profiles, published::get).toFuture();
        long start = System.nanoTime();
        Duration publishing = null;
        Duration allStored = null;
        try (freshnessProbe) {
            publish(workload, rate, published, sentBefore ? null : freshnessProbe);
            publishing = since(start);
            sending.set(false);
            consumerLag.awaitStored(Topic.PLAYS);
            allStored = since(start);
            freshnessProbe.awaitAll();
            ApiClient.await(Mono.fromFuture(reading).thenReturn(true));
        } finally {
            reading.cancel(false);
            onResult.accept(new StepResult(
                    workload,
                    rate,
                    published.get(),
                    requireNonNullElse(publishing, since(start)),
                    allStored,
                    metrics.freshness().endStep(),
                    freshnessProbe.neverSeen(),
                    metrics.profileReads().endStep(),
                    metrics.historyReads().endStep(),
                    Math.round(metrics.readErrors().count() - earlierReadErrors)));
        }
    }

    /** Gives the profile reads (Q8) their data, and connects the producer before timing starts. */
    private int publishProfiles(Workload workload) throws InterruptedException {
        int profiles = Math.min(workload.users(), MAX_PROFILES);
        IntStream.range(0, profiles).mapToObj(workload::profileOf).forEach(producer::send);
        producer.flush();
        if (reads.enabled()) {
            consumerLag.awaitStored(Topic.USERS);
        }
        return profiles;
    }

    private void publish(Workload workload, long rate, AtomicLong published, @Nullable FreshnessProbe freshnessProbe)
            throws InterruptedException {
        Runnable count = () -> {
            published.incrementAndGet();
            metrics.published().increment();
        };
        long nextSample = System.nanoTime();
        OpenLoopPacer pacer = new OpenLoopPacer(rate);
        metrics.targetRate().set(rate);
        try {
            for (long position = 0; position < workload.events(); position++) {
                Play play = workload.event(position);
                long due = pacer.await(position);
                if (freshnessProbe != null && (due - nextSample >= 0 || position == workload.events() - 1)) {
                    nextSample = due + SAMPLE_INTERVAL_NANOS;
                    producer.send(play, () -> {
                        count.run();
                        freshnessProbe.watch(play, due);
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
