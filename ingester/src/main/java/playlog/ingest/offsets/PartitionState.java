package playlog.ingest.offsets;

import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import playlog.ingest.decode.WriteTimestamps;
import playlog.ingest.durability.SyncTracker;
import playlog.kafka.Topic;

/**
 * One partition, from where this ingester starts reading it until it leaves or is read again. It then gets a new claim,
 * so writes that finish late for the old one cannot move its offset. The poll thread owns it; the lag monitor reads the
 * volatile part.
 */
public final class PartitionState {
    private final Topic topic;
    private final TopicPartition partition;
    private final WriteTimestamps clock;
    private final OffsetTracker<Checkpoint> ledger;
    private final SyncTracker sync;
    private @Nullable Commit acknowledged;
    private volatile long committed;
    private volatile long waitingSince;

    PartitionState(Topic topic, TopicPartition partition, Commit start) {
        this.topic = topic;
        this.partition = partition;
        clock = new WriteTimestamps(start.stored().writeTime());
        ledger = new OffsetTracker<>(start.stored());
        sync = new SyncTracker(start);
        committed = start.stored().offset();
        waitingSince = System.currentTimeMillis();
    }

    public Topic topic() {
        return topic;
    }

    public TopicPartition partition() {
        return partition;
    }

    public WriteTimestamps clock() {
        return clock;
    }

    public SyncTracker sync() {
        return sync;
    }

    /** Adds a span once the clock has passed its records. */
    public void add(PendingFetch pendingFetch, OffsetAndMetadata next) {
        ledger.add(pendingFetch, new Checkpoint(next, clock.highest()));
    }

    /** Steps over offsets that hold nothing to read. */
    public void skipTo(OffsetAndMetadata next) {
        add(new PendingFetch(topic, partition.partition(), 0, waitingSince), next);
    }

    /** The place after the finished records. */
    public Checkpoint finished() {
        Checkpoint checkpoint = ledger.checkpoint();
        PendingFetch oldest = ledger.oldestOpen();
        if (oldest != null) {
            waitingSince = oldest.firstAppendedAt();
        } else if (checkpoint.offset() != committed) {
            waitingSince = Math.max(waitingSince, clock.highest() / 1000);
        }
        return checkpoint;
    }

    /** What to commit, unless the broker already has it. */
    @Nullable
    Commit dueCommit() {
        return sync.commit().equals(acknowledged) ? null : sync.commit();
    }

    void acknowledge(Commit commit) {
        acknowledged = commit;
        committed = commit.stored().offset();
    }

    /** Whether every record read was finished at the last {@link #finished()}, and may be committed. */
    public boolean isDrained() {
        return ledger.size() == 0 && ledger.checkpoint().equals(sync.commit().stored());
    }

    void abandon() {
        ledger.abandon();
    }

    public long committed() {
        return committed;
    }

    /** A time, in milliseconds, that no uncommitted record is known to be older than. */
    public long waitingSince() {
        return waitingSince;
    }
}
