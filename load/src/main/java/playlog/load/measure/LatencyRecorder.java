package playlog.load.measure;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.stream.LongStream;
import org.HdrHistogram.Recorder;

/** Records one latency for Prometheus, the charts and the summary. Thread-safe. */
public final class LatencyRecorder {
    private static final int SIGNIFICANT_DIGITS = 3;
    private static final Duration[] BUCKETS = LongStream.of(
                    1, 2, 5, 10, 25, 50, 100, 250, 500, 1_000, 2_500, 5_000, 10_000, 30_000, 60_000, 300_000)
            .mapToObj(Duration::ofMillis)
            .toArray(Duration[]::new);

    private final Timer timer;
    private final Recorder tick = new Recorder(SIGNIFICANT_DIGITS);
    private final Recorder step = new Recorder(SIGNIFICANT_DIGITS);

    public LatencyRecorder(Timer.Builder timer, MeterRegistry meters) {
        this.timer = timer.serviceLevelObjectives(BUCKETS).register(meters);
    }

    /** Measures from the due time, not the actual start, to avoid coordinated omission. */
    public void recordSince(long dueNanos) {
        long nanos = System.nanoTime() - dueNanos;
        timer.record(Duration.ofNanos(nanos));
        tick.recordValue(nanos / 1000);
        step.recordValue(nanos / 1000);
    }

    /** What was recorded since the last call. */
    Percentiles endTick() {
        return Percentiles.of(tick.getIntervalHistogram());
    }

    /** What was recorded since the last call. */
    public Percentiles endStep() {
        return Percentiles.of(step.getIntervalHistogram());
    }
}
