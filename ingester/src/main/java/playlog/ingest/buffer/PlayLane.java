package playlog.ingest.buffer;

import java.util.List;
import org.jspecify.annotations.Nullable;
import playlog.cassandra.plays.EncodedPlay;
import playlog.ingest.decode.PendingRecord;

/** Decides when waiting plays are written. The longer they wait, the more of them share a mutation. */
final class PlayLane {
    /** Enough for several months of a backfill, whose index entries then share a request. */
    private static final int BATCH_ROWS = 2048;

    /** A group this large gains little from growing further. */
    private static final int LARGE_GROUP = 128;

    /** With large groups, writing starts at this many plays: a batch, and as many again so that its groups are whole. */
    private static final int ENOUGH_PLAYS = 2 * BATCH_ROWS;

    /** And reading stops at this many. */
    private static final int AMPLE_PLAYS = 8 * BATCH_ROWS;

    /** On average. More rows would only queue in Cassandra. */
    private static final int ROWS_PER_REQUEST = 256;

    private final PlayGroups groups = new PlayGroups(LARGE_GROUP, BATCH_ROWS);
    private final int maxRowsUnderWay;
    private int rowsUnderWay;

    PlayLane(int maxRequests) {
        maxRowsUnderWay = maxRequests * ROWS_PER_REQUEST;
    }

    void addAll(List<PendingRecord<EncodedPlay>> entries) {
        entries.forEach(groups::add);
    }

    /** Whether reading further ahead would only fill memory. */
    boolean isAmple() {
        return hasInLargeGroups(AMPLE_PLAYS);
    }

    /** Memory that plays have left, and that is not free yet. */
    long gapBytes() {
        return groups.gapBytes();
    }

    /**
     * The next batch, if one is due.
     *
     * @param gathering whether more plays are about to come. Writing a backlog as it comes would take the time that
     *     reading needs to get ahead, and no rows would gather.
     */
    @Nullable
    List<PendingRecord<EncodedPlay>> take(boolean gathering) {
        boolean due = gathering ? hasInLargeGroups(ENOUGH_PLAYS) : groups.plays() > 0;
        if (!due || rowsUnderWay >= maxRowsUnderWay) {
            return null;
        }
        List<PendingRecord<EncodedPlay>> batch = groups.takeOldest(Math.min(BATCH_ROWS, maxRowsUnderWay));
        rowsUnderWay += batch.size();
        return batch;
    }

    void finished(List<PendingRecord<EncodedPlay>> batch) {
        rowsUnderWay -= batch.size();
    }

    private boolean hasInLargeGroups(int plays) {
        return groups.plays() >= plays && groups.isMostlyLargeGroups();
    }
}
