package playlog.ingest.buffer;

import java.util.List;
import org.jspecify.annotations.Nullable;
import playlog.cassandra.plays.EncodedPlay;
import playlog.ingest.decode.PendingRecord;

/** Decides when waiting plays are written. The longer they wait, the more of them share a mutation. */
final class PlayBuffer implements LaneBuffer<EncodedPlay> {
    /** The share of the budget at which writing a backlog starts. From there on, reading and writing overlap. */
    private static final double GATHER_UNTIL = 0.75;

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
    private final BufferBudget budget;
    private final int maxRequests;
    private int batchesInFlight;
    private int rowsInFlight;
    private boolean moreComing;

    PlayBuffer(long limitBytes, int maxRequests) {
        budget = new BufferBudget(limitBytes);
        this.maxRequests = maxRequests;
    }

    /**
     * Says whether more plays are about to come, and so are worth waiting for. Writing a backlog as it comes would take
     * the time that reading needs to get ahead, and no rows would gather.
     */
    void expectMore(boolean moreComing) {
        this.moreComing = moreComing;
    }

    @Override
    public void add(PendingRecord<EncodedPlay> record) {
        groups.add(record);
        budget.hold(record.heapBytes());
    }

    @Override
    public @Nullable List<PendingRecord<EncodedPlay>> take() {
        boolean gathering = moreComing && usage() < GATHER_UNTIL;
        boolean due = gathering ? hasInLargeGroups(ENOUGH_PLAYS) : groups.plays() > 0;
        int maxRows = maxRequests * ROWS_PER_REQUEST;
        if (!due || rowsInFlight >= maxRows || batchesInFlight >= maxRequests) {
            return null;
        }
        List<PendingRecord<EncodedPlay>> batch = groups.takeOldest(Math.min(BATCH_ROWS, maxRows));
        batchesInFlight++;
        rowsInFlight += batch.size();
        budget.writeBegan(System.nanoTime());
        return batch;
    }

    @Override
    public void release(List<PendingRecord<EncodedPlay>> batch) {
        batchesInFlight--;
        rowsInFlight -= batch.size();
        budget.writeEnded(LaneBuffer.heapBytes(batch), System.nanoTime());
    }

    @Override
    public boolean isFull() {
        return usage() >= 1 || hasInLargeGroups(AMPLE_PLAYS);
    }

    @Override
    public long heldBytes() {
        return budget.held();
    }

    @Override
    public long limitBytes() {
        return budget.limit();
    }

    private double usage() {
        return budget.usage(groups.gapBytes());
    }

    private boolean hasInLargeGroups(int plays) {
        return groups.plays() >= plays && groups.isMostlyLargeGroups();
    }
}
