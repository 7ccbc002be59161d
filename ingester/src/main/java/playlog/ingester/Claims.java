package playlog.ingester;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RebalanceInProgressException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import playlog.kafka.Topic;
import playlog.service.FailureException;

/** The partitions this ingester owns: where each starts, what it commits and when it leaves. For the poll thread. */
final class Claims implements ConsumerRebalanceListener {
    private static final Logger LOG = LoggerFactory.getLogger(Claims.class);
    private static final Duration BROKER_WAIT = Duration.ofSeconds(3);

    private final KafkaConsumer<?, ?> consumer;
    private final Map<String, Topic> topics;
    private final IngestMetrics metrics;
    private final Map<TopicPartition, Claim> claims = new ConcurrentHashMap<>();
    private final Set<TopicPartition> unstarted = new HashSet<>();
    private final Occasional commitWarning = new Occasional();
    private boolean committing;

    Claims(KafkaConsumer<?, ?> consumer, Map<String, Topic> topics, IngestMetrics metrics) {
        this.consumer = consumer;
        this.topics = topics;
        this.metrics = metrics;
    }

    /** Safe to read from any thread. */
    Collection<Claim> all() {
        return claims.values();
    }

    Claim of(TopicPartition partition) {
        return requireNonNull(claims.get(partition));
    }

    @Override
    public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
        metrics.rebalanced();
        // Finding their offsets can time out, which a callback must not do. The poll loop retries it instead.
        consumer.pause(partitions);
        unstarted.addAll(partitions);
        if (!partitions.isEmpty()) {
            LOG.info("Assigned {} partitions.", partitions.size());
        }
    }

    @Override
    public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
        commitNow();
        onPartitionsLost(partitions);
    }

    /** Another member may own these already, so nothing is committed. */
    @Override
    public void onPartitionsLost(Collection<TopicPartition> partitions) {
        unstarted.removeAll(partitions);
        partitions.stream().map(claims::remove).filter(Objects::nonNull).forEach(Claim::abandon);
    }

    boolean awaitsStart() {
        return !unstarted.isEmpty();
    }

    /** Starts each new partition at its committed offset, or at its beginning if the group has none. */
    void startAssigned() {
        Map<TopicPartition, OffsetAndMetadata> committed = consumer.committed(unstarted, BROKER_WAIT);
        for (TopicPartition partition : List.copyOf(unstarted)) {
            OffsetAndMetadata start = committed.get(partition);
            start(partition, start == null ? new OffsetAndMetadata(beginning(partition)) : start);
            unstarted.remove(partition);
        }
    }

    /** Carries on from an offset that the log no longer has, and says what that cost. */
    void recover(OffsetOutOfRangeException failure) {
        failure.offsetOutOfRangePartitions().forEach((partition, wanted) -> {
            Claim claim = claims.get(partition);
            if (claim == null) {
                return;
            }
            long first = beginning(partition);
            if (first > wanted) {
                LOG.error(
                        "Lost {} records of {}: Kafka's retention removed offsets {} to {} before they were read.",
                        first - wanted,
                        partition,
                        wanted,
                        first - 1);
                metrics.lost(first - wanted);
                claim.skipTo(new OffsetAndMetadata(first));
                consumer.seek(partition, first);
            } else {
                LOG.error(
                        "{} no longer holds offset {}: it was truncated or made anew. Reading it again from {}.",
                        partition,
                        wanted,
                        first);
                start(partition, new OffsetAndMetadata(first));
            }
        });
    }

    /** Starts a commit of whatever is due. One that fails stays due. */
    void commitSoon() {
        Map<Claim, OffsetAndMetadata> due = due();
        if (committing || due.isEmpty()) {
            return;
        }
        committing = true;
        consumer.commitAsync(byPartition(due), (offsets, failure) -> {
            committing = false;
            if (failure == null) {
                due.forEach(Claim::acknowledge);
            } else if (!(failure instanceof RebalanceInProgressException) && commitWarning.isDue()) {
                LOG.warn("Cannot commit offsets ({}). Still trying.", FailureException.rootMessage(failure));
            }
        });
    }

    void commitNow() {
        Map<Claim, OffsetAndMetadata> due = due();
        try {
            if (!due.isEmpty()) {
                consumer.commitSync(byPartition(due), BROKER_WAIT);
                due.forEach(Claim::acknowledge);
            }
        } catch (KafkaException e) {
            LOG.warn(
                    "Cannot commit offsets ({}). The next owner will write those records again.",
                    FailureException.rootMessage(e));
        }
    }

    private void start(TopicPartition partition, OffsetAndMetadata offset) {
        consumer.seek(partition, offset);
        claims.put(partition, new Claim(requireNonNull(topics.get(partition.topic())), partition, offset));
    }

    private long beginning(TopicPartition partition) {
        return requireNonNull(
                consumer.beginningOffsets(List.of(partition), BROKER_WAIT).get(partition));
    }

    private Map<Claim, OffsetAndMetadata> due() {
        Map<Claim, OffsetAndMetadata> due = new HashMap<>();
        for (Claim claim : claims.values()) {
            OffsetAndMetadata commit = claim.dueCommit();
            if (commit != null) {
                due.put(claim, commit);
            }
        }
        return due;
    }

    private static Map<TopicPartition, OffsetAndMetadata> byPartition(Map<Claim, OffsetAndMetadata> commits) {
        return commits.entrySet().stream()
                .collect(toMap(commit -> commit.getKey().partition(), Map.Entry::getValue));
    }
}
