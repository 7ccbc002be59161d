package playlog.ingest.deadletter;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.jspecify.annotations.Nullable;
import playlog.ingest.decode.PendingRecord;
import playlog.kafka.KafkaOptions;

/**
 * Reads a record again. Keeping every record's bytes, for the rare one that Cassandra refuses, would double memory. For
 * the dead-letter thread.
 */
final class RecordRefetcher implements AutoCloseable {
    private static final Duration WAIT = Duration.ofSeconds(5);

    private final KafkaOptions kafka;
    private @Nullable KafkaConsumer<byte[], byte[]> consumer;

    RecordRefetcher(KafkaOptions kafka) {
        this.kafka = kafka;
    }

    /** The record as Kafka has it, or null if Kafka has removed it since. */
    @Nullable
    ConsumerRecord<byte[], byte[]> read(PendingRecord<?> pending) {
        TopicPartition partition = new TopicPartition(
                pending.fetch().input().name(), pending.fetch().partition());
        if (consumer == null) {
            consumer = kafka.consumer(
                    Map.of(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, 1, ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, 10),
                    new ByteArrayDeserializer(),
                    new ByteArrayDeserializer());
        }
        try {
            consumer.assign(List.of(partition));
            consumer.seek(partition, pending.offset());
            ConsumerRecords<byte[], byte[]> records = consumer.poll(WAIT);
            if (records.nextOffsets().isEmpty()) {
                throw new TimeoutException("No answer for " + partition);
            }
            return records.records(partition).stream()
                    .filter(record -> record.offset() == pending.offset())
                    .findFirst()
                    .orElse(null);
        } catch (OffsetOutOfRangeException _) {
            return null;
        }
    }

    @Override
    public void close() {
        if (consumer != null) {
            consumer.close(CloseOptions.timeout(Duration.ZERO));
        }
    }
}
