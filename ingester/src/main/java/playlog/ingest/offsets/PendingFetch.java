package playlog.ingest.offsets;

import java.util.concurrent.atomic.AtomicInteger;
import playlog.ingest.Input;

/** The records that one poll returned from one partition, counted down as they finish. Any thread may count. */
public final class PendingFetch {
    private final Input input;
    private final int partition;
    private final long firstAppendedAt;
    private final AtomicInteger unfinished = new AtomicInteger();
    private volatile boolean abandoned;

    public PendingFetch(Input input, int partition, long firstAppendedAt) {
        this.input = input;
        this.partition = partition;
        this.firstAppendedAt = firstAppendedAt;
    }

    public Input input() {
        return input;
    }

    public int partition() {
        return partition;
    }

    public long firstAppendedAt() {
        return firstAppendedAt;
    }

    /** Counts records that must complete before the fetch is finished. */
    public void expect(int records) {
        unfinished.addAndGet(records);
    }

    public void completeOne() {
        unfinished.decrementAndGet();
    }

    boolean isFinished() {
        return unfinished.get() == 0;
    }

    /** The partition went to another owner, who will read these records again. */
    void abandon() {
        abandoned = true;
    }

    public boolean isAbandoned() {
        return abandoned;
    }
}
