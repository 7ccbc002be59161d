package playlog.ingest.offsets;

import java.util.Optional;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;

/**
 * A place in a partition to resume from.
 *
 * @param leaderEpoch that of the record before it, by which Kafka can tell that the log has changed
 * @param writeTime the highest that a record before it was given
 */
public record Checkpoint(long offset, Optional<Integer> leaderEpoch, long writeTime) {
    public Checkpoint(OffsetAndMetadata position, long writeTime) {
        this(position.offset(), position.leaderEpoch(), writeTime);
    }

    OffsetAndMetadata withMetadata(String metadata) {
        return new OffsetAndMetadata(offset, leaderEpoch, metadata);
    }
}
