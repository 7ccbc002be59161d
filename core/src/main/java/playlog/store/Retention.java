package playlog.store;

import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import playlog.event.MonthBucket;

/** How long plays are kept. It counts from a play's own time, so that replay does not extend it. */
public record Retention(@Nullable Duration period) {
    /** Cassandra's TTL for "never expires". */
    static final int NO_TTL = 0;

    public boolean isOver(Instant played, Instant now) {
        return period != null && !played.plus(period).isAfter(now);
    }

    /** The TTL in seconds for a play of the given time. */
    int ttl(Instant played, Instant now) {
        // A play can expire while it waits for Cassandra, and a TTL of 0 would then keep it for good.
        return period == null
                ? NO_TTL
                : (int) Math.max(1, played.plus(period).getEpochSecond() + 1 - now.getEpochSecond());
    }

    /**
     * The write time for a month's index entry. An expiring one is stamped with its expiry in seconds, far below any real
     * write time, so the longest-lived entry wins and shortening the retention never hides plays stored before.
     */
    long indexWriteTime(MonthBucket bucket, long playWriteTime) {
        return period == null ? playWriteTime : bucket.end().plus(period).getEpochSecond();
    }
}
