package playlog.load.measure;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import playlog.cli.FailureException;
import playlog.cli.StatusLine;
import playlog.kafka.Topic;
import playlog.load.LoadMetrics;
import playlog.load.drive.OpenLoopPacer;
import playlog.load.report.NumberFormats;
import reactor.core.Disposable;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** Samples the metrics once a second, for the progress line and the report's charts. */
public final class MetricsSampler implements AutoCloseable {
    private static final Duration INTERVAL = Duration.ofSeconds(1);

    private final LoadMetrics metrics;
    private final ConsumerLag consumerLag;
    private final StatusLine progress;
    private final long events;
    private final List<Tick> ticks;
    private final long startNanos;
    private final Disposable ticking;

    private double previousSecond;
    private double previouslyPublished;
    private double previouslyStored;
    private boolean closed;

    /** Rates are per second since the previous tick. A value that could not be measured is NaN. */
    public record Tick(
            double second,
            double target,
            double published,
            double stored,
            double lag,
            Percentiles freshness,
            Percentiles profileReads,
            Percentiles historyReads) {}

    /** Appends to {@code ticks} until closed. {@code events} is the total to publish, or 0 if unknown. */
    public MetricsSampler(
            LoadMetrics metrics, ConsumerLag consumerLag, StatusLine progress, long events, List<Tick> ticks) {
        this.metrics = metrics;
        this.consumerLag = consumerLag;
        this.progress = progress;
        this.events = events;
        this.ticks = ticks;
        previouslyStored = consumerLag.position(Topic.PLAYS).stored();
        startNanos = System.nanoTime();
        ticking = Mono.delay(INTERVAL, Schedulers.boundedElastic()).repeat().subscribe(_ -> tick());
    }

    /** Takes a last sample, so that the charts reach the end of the run. */
    public synchronized void finish() {
        tick();
        closed = true;
    }

    @Override
    public void close() {
        ticking.dispose();
        synchronized (this) {
            closed = true;
        }
    }

    private synchronized void tick() {
        if (closed) {
            return;
        }
        Optional<ConsumerLag.Position> position = position();
        double stored = position.map(known -> (double) known.stored()).orElse(Double.NaN);
        double published = metrics.published().count();
        double second = (System.nanoTime() - startNanos) / 1e9;
        long target = metrics.targetRate().get();
        // The last interval may be very short, and a commit inside it must not look like a burst.
        double interval = Math.max(second - previousSecond, INTERVAL.toMillis() / 1000.0);
        Tick tick = new Tick(
                second,
                target == OpenLoopPacer.UNPACED ? Double.NaN : target,
                (published - previouslyPublished) / interval,
                (stored - previouslyStored) / interval,
                position.map(known -> (double) known.end()).orElse(Double.NaN) - stored,
                metrics.freshness().endTick(),
                metrics.profileReads().endTick(),
                metrics.historyReads().endTick());
        ticks.add(tick);
        previousSecond = second;
        previouslyPublished = published;
        previouslyStored = stored;
        progress.show(() -> status(tick, published));
    }

    /** A brief Kafka outage leaves a gap in the charts. The producer reports a long one. */
    private Optional<ConsumerLag.Position> position() {
        try {
            return Optional.of(consumerLag.position(Topic.PLAYS));
        } catch (FailureException _) {
            return Optional.empty();
        }
    }

    private String status(Tick tick, double published) {
        return "%4d s  %s sent%s  %s/s  lag %s%s"
                .formatted(
                        Math.round(tick.second()),
                        NumberFormats.count(published),
                        events == 0 ? "" : " (" + (int) (100 * published / events) + "%)",
                        NumberFormats.count(tick.published()),
                        Double.isNaN(tick.lag()) ? "unknown" : NumberFormats.count(tick.lag()),
                        tick.freshness().samples() == 0
                                ? ""
                                : "  readable in "
                                        + NumberFormats.time(tick.freshness().p50()));
    }
}
