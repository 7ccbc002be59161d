package playlog.ingester;

import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;

/**
 * What one call of the consumer returned.
 *
 * @param behind whether many more plays are waiting in Kafka. A poll that says so is always followed by another.
 */
record Poll(List<Fetch> fetches, boolean behind) {

    /** One partition's records, and where the partition goes on. */
    record Fetch(Claim claim, List<ConsumerRecord<byte[], byte[]>> records, OffsetAndMetadata next) {}
}
