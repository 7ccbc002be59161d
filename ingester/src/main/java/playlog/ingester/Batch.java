package playlog.ingester;

import java.util.List;
import playlog.event.CatalogEvent;
import playlog.event.Event;
import playlog.store.PlayRow;

/** Entries that are written the same way. */
sealed interface Batch {
    List<? extends Entry<?>> entries();

    /** Plays and their deletions. */
    record Plays(List<Entry<PlayRow>> entries) implements Batch {}

    /** Profiles and erases. */
    record Users(List<Entry<Event>> entries) implements Batch {}

    record Catalog(List<Entry<CatalogEvent>> entries) implements Batch {}

    record Rejected(List<Entry<Rejection>> entries) implements Batch {}

    default long heapBytes() {
        long bytes = 0;
        for (Entry<?> entry : entries()) {
            bytes += entry.heapBytes();
        }
        return bytes;
    }
}
