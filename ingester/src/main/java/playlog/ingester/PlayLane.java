package playlog.ingester;

import java.util.List;
import org.jspecify.annotations.Nullable;
import playlog.store.PlayRow;

/** Decides when waiting plays are written. The longer they wait, the more of them share a mutation. */
final class PlayLane {
    private static final int BATCH_ROWS = 256;
    private static final int AMPLE_FULL_GROUPS = 32;

    private final Window<PlayRow.Partition, Entry<PlayRow>> window = new Window<>(BATCH_ROWS);

    /** While full groups jump the queue, one batch of the oldest rows is kept under way, so that commits move on. */
    private @Nullable List<Entry<PlayRow>> trickle;

    void addAll(List<Entry<PlayRow>> entries) {
        for (Entry<PlayRow> entry : entries) {
            window.add(entry.content().partition(), entry);
        }
    }

    /** Whether so many batches are as large as they can get that reading further ahead would only fill memory. */
    boolean isAmple() {
        return window.fullGroups() >= AMPLE_FULL_GROUPS;
    }

    /**
     * The next batch, if one is due.
     *
     * @param gathering whether more plays are about to come. Writing a backlog as it comes would take the time that
     *     reading needs to get ahead, and no rows would gather.
     */
    @Nullable
    List<Entry<PlayRow>> take(boolean gathering) {
        if (window.fullGroups() == 0) {
            return window.hasGrowing() && !gathering ? window.takeOldest() : null;
        }
        if (trickle == null && window.hasGrowing()) {
            trickle = window.takeOldest();
            return trickle;
        }
        return window.takeFull();
    }

    void finished(List<Entry<PlayRow>> batch) {
        if (batch == trickle) {
            trickle = null;
        }
    }
}
