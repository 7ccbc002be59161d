package playlog.ingest.source;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import playlog.kafka.KafkaOptions;
import playlog.kafka.PartitionReader;
import playlog.kafka.TopicAdmin;

/** The end of a source, read without a consumer group. */
final class NewestRecords {
    private static final Comparator<ConsumerRecord<?, ?>> AGE = Comparator.<ConsumerRecord<?, ?>>comparingLong(
                    ConsumerRecord::timestamp)
            .thenComparingLong(ConsumerRecord::offset);

    private NewestRecords() {}

    /** Oldest first. */
    static List<ConsumerRecord<byte[], byte[]>> read(SourceFile source, KafkaOptions kafka, int count) {
        Queue<ConsumerRecord<byte[], byte[]>> newest = new PriorityQueue<>(AGE);
        try (Admin admin = kafka.admin();
                PartitionReader reader = new PartitionReader(kafka, Map.of())) {
            List<TopicPartition> partitions = SourceTopics.require(source, kafka, admin);
            TopicAdmin topics = new TopicAdmin(kafka, admin);
            Map<TopicPartition, Long> beginnings = topics.offsets(partitions, OffsetSpec.earliest());
            topics.offsets(partitions, OffsetSpec.latest()).forEach((partition, end) -> {
                // Each record may be followed by a transaction's marker.
                long from = Math.max(requireNonNull(beginnings.get(partition)), end - 2L * count);
                reader.read(partition, from, end, records -> {
                    newest.addAll(records);
                    while (newest.size() > count) {
                        newest.remove();
                    }
                });
            });
        } catch (KafkaException e) {
            throw kafka.explain(e);
        }
        return newest.stream().sorted(AGE).toList();
    }
}
