package playlog.load.measure;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;
import playlog.cli.FailureException;
import playlog.kafka.KafkaOptions;
import playlog.kafka.Topic;
import playlog.kafka.TopicAdmin;
import playlog.load.report.NumberFormats;

/** The ingesters' lag, by committed offsets. A committed play is stored, and so readable. */
public final class ConsumerLag implements AutoCloseable {
    private static final Duration POLL_INTERVAL = Duration.ofMillis(50);

    private final KafkaOptions kafka;
    private final Duration stallTimeout;
    private final Admin admin;
    private final TopicAdmin topics;

    public ConsumerLag(KafkaOptions kafka, Duration stallTimeout) {
        this.kafka = kafka;
        this.stallTimeout = stallTimeout;
        admin = kafka.admin();
        topics = new TopicAdmin(kafka, admin);
    }

    /** Sums of offsets over a topic's partitions. */
    record Position(long stored, long end) {}

    Position position(Topic topic) {
        List<TopicPartition> partitions = partitions(topic);
        long stored = sum(stored(partitions));
        return new Position(stored, sum(topics.offsets(partitions, OffsetSpec.latest())));
    }

    /** Waits until the group has committed the topic's current end offsets. */
    public void awaitStored(Topic topic) throws InterruptedException {
        List<TopicPartition> partitions = partitions(topic);
        Map<TopicPartition, Long> ends = topics.offsets(partitions, OffsetSpec.latest());
        long lowestLag = Long.MAX_VALUE;
        long lastProgressNanos = System.nanoTime();
        while (true) {
            long lag = stored(partitions).entrySet().stream()
                    .mapToLong(stored -> Math.max(0, ends.getOrDefault(stored.getKey(), 0L) - stored.getValue()))
                    .sum();
            if (lag == 0) {
                return;
            } else if (lag < lowestLag) {
                lowestLag = lag;
                lastProgressNanos = System.nanoTime();
            } else if (Duration.ofNanos(System.nanoTime() - lastProgressNanos).compareTo(stallTimeout) > 0) {
                throw new FailureException(
                        "%s records wait in Kafka, and group %s stored none for %s. Check that `playlog ingest` runs and is ready."
                                .formatted(
                                        NumberFormats.count(lag), kafka.groupId(), NumberFormats.option(stallTimeout)));
            }
            Thread.sleep(POLL_INTERVAL.toMillis());
        }
    }

    @Override
    public void close() {
        admin.close(Duration.ZERO);
    }

    private List<TopicPartition> partitions(Topic topic) {
        return topics.partitions(List.of(kafka.name(topic)));
    }

    private Map<TopicPartition, Long> stored(List<TopicPartition> partitions) {
        // A partition without a commit is read from its first record.
        Map<TopicPartition, Long> stored = new HashMap<>(topics.offsets(partitions, OffsetSpec.earliest()));
        kafka.await(admin.listConsumerGroupOffsets(kafka.groupId()).partitionsToOffsetAndMetadata())
                .forEach((partition, commit) -> {
                    if (commit != null) {
                        stored.computeIfPresent(partition, (_, first) -> Math.max(first, commit.offset()));
                    }
                });
        return stored;
    }

    private static long sum(Map<TopicPartition, Long> offsets) {
        return offsets.values().stream().mapToLong(Long::longValue).sum();
    }
}
