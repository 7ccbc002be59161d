package playlog.ingester;

import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;

/** What one poll returned from one partition, and where the partition goes on. */
record Fetch(Claim claim, List<ConsumerRecord<Payload, Payload>> records, OffsetAndMetadata next) {}
