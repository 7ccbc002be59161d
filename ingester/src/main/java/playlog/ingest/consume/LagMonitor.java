package playlog.ingest.consume;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import playlog.cli.FailureException;
import playlog.ingest.offsets.PartitionState;
import playlog.kafka.KafkaOptions;
import playlog.kafka.TopicAdmin;
import playlog.runtime.LogThrottle;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;

/**
 * Measures each owned partition's lag from its committed offset to a fresh end offset, which also shows whether Kafka is
 * there. The consumer's own lag counts from what it has fetched, and freezes while it is paused. It has its own thread.
 */
public final class LagMonitor implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(LagMonitor.class);
    private static final Duration INTERVAL = Duration.ofSeconds(2);

    private final KafkaOptions kafka;
    private final Admin admin;
    private final Collection<PartitionState> states;
    private final MultiGauge records;
    private final MultiGauge seconds;
    private final Map<PartitionState, Long> ends = new HashMap<>();
    private final Map<PartitionState, Long> caughtUpAt = new HashMap<>();
    private final LogThrottle warning = new LogThrottle();
    private final Scheduler thread = Schedulers.newBoundedElastic(1, 1, "lag", 60, true);
    private volatile boolean kafkaAnswers = true;

    /** The states are a live view. */
    public LagMonitor(KafkaOptions kafka, Admin admin, Collection<PartitionState> states, MeterRegistry meters) {
        this.kafka = kafka;
        this.admin = admin;
        this.states = states;
        records = MultiGauge.builder("playlog.lag.records")
                .description("Records past the committed offset")
                .register(meters);
        seconds = MultiGauge.builder("playlog.lag.seconds")
                .description("Age of the oldest uncommitted record")
                .register(meters);
        thread.schedulePeriodically(this::measure, 0, INTERVAL.toMillis(), MILLISECONDS);
    }

    public boolean kafkaAnswers() {
        return kafkaAnswers;
    }

    @Override
    public void close() {
        thread.dispose();
        // A polite close would wait for a call that an absent broker never answers.
        admin.close(Duration.ZERO);
    }

    private void measure() {
        long now = System.currentTimeMillis();
        refreshEnds(List.copyOf(states));
        Set<PartitionState> owned = Set.copyOf(states);
        ends.keySet().retainAll(owned);
        caughtUpAt.keySet().retainAll(owned);
        List<MultiGauge.Row<?>> recordRows = new ArrayList<>();
        List<MultiGauge.Row<?>> secondRows = new ArrayList<>();
        ends.forEach((state, end) -> {
            long lag = Math.max(0, end - state.committed());
            if (lag == 0) {
                caughtUpAt.put(state, now);
            }
            long since = Math.max(state.waitingSince(), caughtUpAt.getOrDefault(state, 0L));
            Tags labels = Tags.of(
                    "topic",
                    state.input().label(),
                    "partition",
                    Integer.toString(state.partition().partition()));
            recordRows.add(MultiGauge.Row.of(labels, lag));
            secondRows.add(MultiGauge.Row.of(labels, Math.max(0, now - since) / 1000.0));
        });
        records.register(recordRows, true);
        seconds.register(secondRows, true);
    }

    private void refreshEnds(List<PartitionState> owned) {
        try {
            if (owned.isEmpty()) {
                kafka.await(admin.describeCluster().clusterId());
            } else {
                Map<TopicPartition, Long> found = new TopicAdmin(kafka, admin)
                        .offsets(owned.stream().map(PartitionState::partition).toList(), OffsetSpec.latest());
                owned.forEach(state -> ends.put(state, requireNonNull(found.get(state.partition()))));
            }
            kafkaAnswers = true;
        } catch (FailureException e) {
            kafkaAnswers = false;
            if (!Thread.currentThread().isInterrupted() && warning.isDue()) {
                LOG.warn("{} Still trying.", e.getMessage());
            }
        }
    }
}
