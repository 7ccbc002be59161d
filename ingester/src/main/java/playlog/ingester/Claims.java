package playlog.ingester;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.LogTruncationException;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.TopicPartition;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import playlog.kafka.Topic;

/** The partitions this ingester owns, and where each is read from. For the poll thread. */
final class Claims {
    static final Duration BROKER_WAIT = Duration.ofSeconds(3);

    private static final Logger LOG = LoggerFactory.getLogger(Claims.class);

    private final Consumer<?, ?> consumer;
    private final Map<String, Topic> topics;
    private final IngestMetrics metrics;
    private final Map<TopicPartition, Claim> claims = new ConcurrentHashMap<>();
    private final Set<TopicPartition> unstarted = new HashSet<>();

    Claims(Consumer<?, ?> consumer, Map<String, Topic> topics, IngestMetrics metrics) {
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

    void assign(Collection<TopicPartition> partitions) {
        metrics.rebalanced();
        // Finding their offsets can time out, which a rebalance callback must not do. The poll loop retries it instead.
        consumer.pause(partitions);
        unstarted.addAll(partitions);
        if (!partitions.isEmpty()) {
            LOG.info("Assigned {} partitions.", partitions.size());
        }
    }

    void release(Collection<TopicPartition> partitions) {
        unstarted.removeAll(partitions);
        partitions.stream().map(claims::remove).filter(Objects::nonNull).forEach(Claim::abandon);
    }

    boolean awaitsStart() {
        return !unstarted.isEmpty();
    }

    /** Starts each new partition at its committed offset, or at its beginning if the group has none. */
    void startAssigned(long newestNodeStart) {
        Map<TopicPartition, OffsetAndMetadata> committed = consumer.committed(unstarted, BROKER_WAIT);
        for (TopicPartition partition : List.copyOf(unstarted)) {
            OffsetAndMetadata commit = committed.get(partition);
            start(partition, Commit.read(commit == null ? withoutCommit(partition) : commit, newestNodeStart));
            unstarted.remove(partition);
        }
    }

    /** Drops what the claim has in hand, and reads its partition again from an earlier place. */
    void rewind(Claim claim, Commit to) {
        claim.abandon();
        start(claim.partition(), to);
    }

    /** Carries on from an offset that the log no longer has, and says what that cost. */
    void recover(OffsetOutOfRangeException failure) {
        Map<TopicPartition, OffsetAndMetadata> divergent =
                failure instanceof LogTruncationException truncation ? truncation.divergentOffsets() : Map.of();
        failure.offsetOutOfRangePartitions().forEach((partition, wanted) -> {
            Claim claim = claims.get(partition);
            if (claim == null) {
                return;
            }
            long first = beginning(partition);
            if (first > wanted) {
                skipLost(claim, wanted, first);
            } else {
                OffsetAndMetadata end = divergent.get(partition);
                resumeTruncated(
                        claim, wanted, end == null || end.offset() < first ? new OffsetAndMetadata(first) : end);
            }
        });
    }

    private void skipLost(Claim claim, long wanted, long first) {
        LOG.error(
                "Lost {} records of {}: Kafka's retention removed offsets {} to {} before they were read.",
                first - wanted,
                claim.partition(),
                wanted,
                first - 1);
        metrics.lost(first - wanted);
        claim.skipTo(new OffsetAndMetadata(first));
        consumer.seek(claim.partition(), first);
    }

    /** The records in hand are still written, since Kafka may have them no more. */
    private void resumeTruncated(Claim claim, long wanted, OffsetAndMetadata end) {
        Commit commit = claim.sync().commit();
        Commit resumed = commit.truncatedTo(new Checkpoint(end, commit.stored().writeTime()));
        LOG.error(
                "{} no longer holds offset {}: it was truncated or made anew. Reading it again from {}.",
                claim.partition(),
                wanted,
                resumed.stored().offset());
        start(claim.partition(), resumed);
    }

    /** Kafka forgets a group that has been empty for a week, so nobody can tell which deleted records it had read. */
    private OffsetAndMetadata withoutCommit(TopicPartition partition) {
        long first = beginning(partition);
        if (first > 0) {
            LOG.error(
                    "Lost up to {} records of {}: Kafka's retention removed offsets 0 to {}, and the group has no offset "
                            + "to show that they were read.",
                    first,
                    partition,
                    first - 1);
            metrics.lost(first);
        }
        return new OffsetAndMetadata(first);
    }

    private void start(TopicPartition partition, Commit from) {
        consumer.seek(partition, from.stored().withMetadata(""));
        claims.put(partition, new Claim(requireNonNull(topics.get(partition.topic())), partition, from));
    }

    private long beginning(TopicPartition partition) {
        return requireNonNull(
                consumer.beginningOffsets(List.of(partition), BROKER_WAIT).get(partition));
    }
}
