package playlog.ingester;

import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import playlog.kafka.Topic;

/**
 * One partition, from its assignment to this ingester until it leaves. If it returns it gets a new claim, so writes that
 * finish late for the old one cannot move its offset. The poll thread owns it; the lag monitor reads the volatile part.
 */
final class Claim {
    private final Topic topic;
    private final TopicPartition partition;
    private final WriteClock clock;
    private final OffsetLedger<OffsetAndMetadata> ledger;
    private @Nullable OffsetAndMetadata acknowledged;
    private volatile long committed;
    private volatile long waitingSince;

    /** The clock resumes from the commit's metadata. An offset set with Kafka's own tools has none. */
    Claim(Topic topic, TopicPartition partition, OffsetAndMetadata start) {
        this.topic = topic;
        this.partition = partition;
        clock = new WriteClock(start.metadata().matches("\\d{1,18}") ? Long.parseLong(start.metadata()) : 0);
        ledger = new OffsetLedger<>(start);
        committed = start.offset();
        waitingSince = System.currentTimeMillis();
    }

    Topic topic() {
        return topic;
    }

    TopicPartition partition() {
        return partition;
    }

    WriteClock clock() {
        return clock;
    }

    /** Adds a span once the clock has passed its records. */
    void add(Span span, OffsetAndMetadata next) {
        ledger.add(span, new OffsetAndMetadata(next.offset(), next.leaderEpoch(), Long.toString(clock.highest())));
    }

    /** Steps over offsets that hold nothing to read. */
    void skipTo(OffsetAndMetadata next) {
        add(new Span(topic, partition.partition(), 0, waitingSince), next);
    }

    /** The offset after the finished records, unless the broker already has it. */
    @Nullable
    OffsetAndMetadata dueCommit() {
        OffsetAndMetadata checkpoint = ledger.checkpoint();
        Span oldest = ledger.oldestOpen();
        if (oldest != null) {
            waitingSince = oldest.firstAppendedAt();
        } else if (checkpoint.offset() != committed) {
            waitingSince = Math.max(waitingSince, clock.highest() / 1000);
        }
        return checkpoint.equals(acknowledged) ? null : checkpoint;
    }

    void acknowledge(OffsetAndMetadata commit) {
        acknowledged = commit;
        committed = commit.offset();
    }

    /** Whether every record read was finished at the last {@link #dueCommit()}. */
    boolean isDrained() {
        return ledger.size() == 0;
    }

    void abandon() {
        ledger.abandon();
    }

    long committed() {
        return committed;
    }

    /** A time, in milliseconds, that no uncommitted record is known to be older than. */
    long waitingSince() {
        return waitingSince;
    }
}
