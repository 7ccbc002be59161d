package playlog.ingest.offsets;

import java.util.concurrent.atomic.AtomicInteger;
import playlog.kafka.Topic;

/** The records that one poll returned from one partition, counted down as they finish. */
public final class PendingFetch {
    private final Topic topic;
    private final int partition;
    private final long firstAppendedAt;
    private final AtomicInteger unfinished;
    private volatile boolean abandoned;

    public PendingFetch(Topic topic, int partition, int records, long firstAppendedAt) {
        this.topic = topic;
        this.partition = partition;
        this.firstAppendedAt = firstAppendedAt;
        unfinished = new AtomicInteger(records);
    }

    public Topic topic() {
        return topic;
    }

    public int partition() {
        return partition;
    }

    long firstAppendedAt() {
        return firstAppendedAt;
    }

    public void finishOne() {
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
