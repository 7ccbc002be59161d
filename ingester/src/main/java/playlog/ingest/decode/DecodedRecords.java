package playlog.ingest.decode;

import java.util.List;
import playlog.cassandra.plays.EncodedPlay;
import playlog.ingest.deadletter.RejectedRecord;
import playlog.model.CatalogEvent;
import playlog.model.Event;

/** Entries that are written the same way. */
public sealed interface DecodedRecords {
    List<? extends PendingRecord<?>> entries();

    /** Plays and their deletions. */
    record Plays(List<PendingRecord<EncodedPlay>> entries) implements DecodedRecords {}

    /** Profiles and erases. */
    record Users(List<PendingRecord<Event>> entries) implements DecodedRecords {}

    record Catalog(List<PendingRecord<CatalogEvent>> entries) implements DecodedRecords {}

    record Rejected(List<PendingRecord<RejectedRecord>> entries) implements DecodedRecords {}

    default long heapBytes() {
        long bytes = 0;
        for (PendingRecord<?> entry : entries()) {
            bytes += entry.heapBytes();
        }
        return bytes;
    }
}
