package playlog.load;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.util.concurrent.atomic.AtomicLong;
import playlog.load.measure.LatencyRecorder;

/** The load generator's meters. */
public record LoadMetrics(
        Counter published,
        AtomicLong targetRate,
        LatencyRecorder freshness,
        LatencyRecorder profileReads,
        LatencyRecorder historyReads,
        Counter readErrors) {

    static LoadMetrics in(MeterRegistry meters) {
        AtomicLong targetRate = new AtomicLong();
        Gauge.builder("playlog.load.target.rate", targetRate::get)
                .description("Plays a second that the generator aims for; 0 when it is unpaced or not sending")
                .register(meters);
        return new LoadMetrics(
                Counter.builder("playlog.load.published")
                        .description("Plays that Kafka acknowledged")
                        .register(meters),
                targetRate,
                new LatencyRecorder(
                        Timer.builder("playlog.load.freshness")
                                .description("From when a sampled play was due until the API returned it"),
                        meters),
                reads("q8", meters),
                reads("q9", meters),
                Counter.builder("playlog.load.read.errors")
                        .description("Reads that failed")
                        .register(meters));
    }

    private static LatencyRecorder reads(String query, MeterRegistry meters) {
        return new LatencyRecorder(
                Timer.builder("playlog.load.read")
                        .tag("query", query)
                        .description("From when a read was due until its answer"),
                meters);
    }
}
