package playlog.ingest.consume;

import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import playlog.ingest.offsets.PartitionState;

/**
 * What one call of the consumer returned.
 *
 * @param behind whether many more plays are waiting in Kafka. A poll that says so is always followed by another.
 */
public record PolledRecords(List<Fetch> fetches, boolean behind) {

    /** One partition's records, and where the partition goes on. */
    public record Fetch(
            PartitionState partition, List<ConsumerRecord<byte[], byte[]>> records, OffsetAndMetadata next) {}
}
