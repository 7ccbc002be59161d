package playlog.ingest.decode;

import java.util.List;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import playlog.ingest.offsets.PartitionState;
import playlog.ingest.offsets.PendingFetch;

/** A poll's records, ready to be written. See {@link PolledRecords}. */
public record DecodedPoll(List<Fetch> fetches, boolean behind) {
    /** One partition's records, without those that need no write. */
    public record Fetch(
            PartitionState partition, PendingFetch pending, List<PendingRecord<?>> records, OffsetAndMetadata next) {}

    /** Holds each partition's commit back until its records here are complete. For the poll thread. */
    public void registerOffsets() {
        for (Fetch fetch : fetches) {
            fetch.pending().expect(fetch.records().size());
            fetch.partition().register(fetch.pending(), fetch.next());
        }
    }
}
