package playlog.kafka;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** Reads ranges of offsets, for commands that run to an end. */
public final class PartitionReader implements AutoCloseable {
    public static final Duration WAIT = Duration.ofSeconds(15);

    private final KafkaConsumer<byte[], byte[]> consumer;

    public PartitionReader(KafkaOptions kafka, Map<String, Object> tuning) {
        Map<String, Object> quick = new HashMap<>(tuning);
        // The next partition waits behind a fetch for more of the last one.
        quick.put(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, 50);
        consumer = kafka.consumer(quick, new ByteArrayDeserializer(), new ByteArrayDeserializer());
    }

    public KafkaConsumer<byte[], byte[]> consumer() {
        return consumer;
    }

    /** Passes on the records before the end, in lists that are never empty. */
    public void read(
            TopicPartition partition, long from, long end, Consumer<List<ConsumerRecord<byte[], byte[]>>> reader) {

        consumer.assign(List.of(partition));
        consumer.seek(partition, from);
        while (consumer.position(partition) < end) {
            ConsumerRecords<byte[], byte[]> polled = consumer.poll(WAIT);
            if (polled.nextOffsets().isEmpty()) {
                throw new TimeoutException("No answer for " + partition);
            }
            List<ConsumerRecord<byte[], byte[]>> records = polled.records(partition).stream()
                    .filter(record -> record.offset() < end)
                    .toList();
            if (!records.isEmpty()) {
                reader.accept(records);
            }
        }
    }

    @Override
    public void close() {
        consumer.close(CloseOptions.timeout(Duration.ZERO));
    }
}
