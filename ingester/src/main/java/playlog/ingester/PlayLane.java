package playlog.ingester;

import java.util.List;
import org.jspecify.annotations.Nullable;
import playlog.store.PlayRow;

/** Decides when waiting plays are written. The longer they wait, the more of them share a mutation. */
final class PlayLane {
    private static final int BATCH_ROWS = 512;
    private static final int AMPLE_FULL_GROUPS = 8;

    /** On average. A row takes ten times its memory while it is written, and more rows would only queue in Cassandra. */
    private static final int ROWS_PER_REQUEST = 64;

    private final Window window = new Window(BATCH_ROWS);

    private final int maxRowsUnderWay;
    private int rowsUnderWay;

    /** While full groups jump the queue, one batch of the oldest rows is kept under way, so that commits move on. */
    private @Nullable List<Entry<PlayRow>> trickle;

    PlayLane(int maxRequests) {
        maxRowsUnderWay = maxRequests * ROWS_PER_REQUEST;
    }

    void addAll(List<Entry<PlayRow>> entries) {
        entries.forEach(window::add);
    }

    /** Whether so many batches are as large as they can get that reading further ahead would only fill memory. */
    boolean isAmple() {
        return window.fullGroups() >= AMPLE_FULL_GROUPS;
    }

    /** Memory that plays have left, and that is not free yet. */
    long gapBytes() {
        return window.gapBytes();
    }

    /**
     * The next batch, if one is due.
     *
     * @param gathering whether more plays are about to come. Writing a backlog as it comes would take the time that
     *     reading needs to get ahead, and no rows would gather.
     */
    @Nullable
    List<Entry<PlayRow>> take(boolean gathering) {
        List<Entry<PlayRow>> batch = rowsUnderWay < maxRowsUnderWay ? next(gathering) : null;
        rowsUnderWay += batch == null ? 0 : batch.size();
        return batch;
    }

    void finished(List<Entry<PlayRow>> batch) {
        rowsUnderWay -= batch.size();
        if (batch == trickle) {
            trickle = null;
        }
    }

    private @Nullable List<Entry<PlayRow>> next(boolean gathering) {
        if (window.fullGroups() == 0) {
            return window.hasGrowing() && !gathering ? window.takeOldest() : null;
        }
        if (trickle == null && window.hasGrowing()) {
            trickle = window.takeOldest();
            return trickle;
        }
        return window.takeFull();
    }
}
