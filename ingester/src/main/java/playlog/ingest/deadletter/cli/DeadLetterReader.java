package playlog.ingest.deadletter.cli;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import playlog.kafka.KafkaOptions;
import playlog.kafka.Topic;
import playlog.kafka.TopicAdmin;

/** The dead-letter topic as it stood when opened. A consumer group of its own marks how far retries have got. */
final class DeadLetterReader implements AutoCloseable {
    private static final Duration WAIT = Duration.ofSeconds(15);

    private final KafkaConsumer<byte[], byte[]> consumer;
    private final Map<TopicPartition, Long> beginnings;
    private final Map<TopicPartition, Long> ends;
    private final Map<TopicPartition, OffsetAndMetadata> retried;

    DeadLetterReader(KafkaOptions kafka) {
        try (Admin admin = kafka.admin()) {
            TopicAdmin topics = new TopicAdmin(kafka, admin);
            List<TopicPartition> partitions = topics.partitions(List.of(kafka.name(Topic.DEAD_LETTERS)));
            beginnings = topics.offsets(partitions, OffsetSpec.earliest());
            ends = topics.offsets(partitions, OffsetSpec.latest());
        }
        consumer = kafka.consumer(
                Map.of(
                        ConsumerConfig.GROUP_ID_CONFIG,
                        kafka.groupId() + "-dead-letters",
                        ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG,
                        50),
                new ByteArrayDeserializer(),
                new ByteArrayDeserializer());
        retried = consumer.committed(ends.keySet(), WAIT);
    }

    boolean wasRetried(ConsumerRecord<?, ?> letter) {
        return letter.offset() < firstUnretried(new TopicPartition(letter.topic(), letter.partition()));
    }

    void readAll(Consumer<List<ConsumerRecord<byte[], byte[]>>> reader) {
        beginnings.forEach((partition, first) -> read(partition, first, reader));
    }

    /** Marks each list of letters as retried once the given action has returned. */
    void retry(Consumer<List<ConsumerRecord<byte[], byte[]>>> action) {
        beginnings.forEach((partition, first) ->
                read(partition, Math.max(first, firstUnretried(partition)), letters -> {
                    action.accept(letters);
                    consumer.commitSync(
                            Map.of(
                                    partition,
                                    new OffsetAndMetadata(
                                            letters.get(letters.size() - 1).offset() + 1)),
                            WAIT);
                }));
    }

    @Override
    public void close() {
        consumer.close(CloseOptions.timeout(Duration.ZERO));
    }

    private long firstUnretried(TopicPartition partition) {
        OffsetAndMetadata mark = retried.get(partition);
        // A mark past the end is left over from a topic that has been deleted since.
        return mark == null || mark.offset() > requireNonNull(ends.get(partition)) ? 0 : mark.offset();
    }

    private void read(TopicPartition partition, long from, Consumer<List<ConsumerRecord<byte[], byte[]>>> reader) {
        long end = requireNonNull(ends.get(partition));
        consumer.assign(List.of(partition));
        consumer.seek(partition, from);
        while (consumer.position(partition) < end) {
            ConsumerRecords<byte[], byte[]> polled = consumer.poll(WAIT);
            if (polled.nextOffsets().isEmpty()) {
                throw new TimeoutException("No answer for " + partition);
            }
            List<ConsumerRecord<byte[], byte[]>> letters = polled.records(partition).stream()
                    .filter(letter -> letter.offset() < end)
                    .toList();
            if (!letters.isEmpty()) {
                reader.accept(letters);
            }
        }
    }
}
