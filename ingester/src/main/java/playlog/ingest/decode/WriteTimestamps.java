package playlog.ingest.decode;

import static it.unimi.dsi.fastutil.HashCommon.mix;

import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.time.Duration;
import java.util.UUID;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.record.TimestampType;
import org.jspecify.annotations.Nullable;
import playlog.model.CatalogEvent;
import playlog.model.Delete;
import playlog.model.Erase;
import playlog.model.Event;
import playlog.model.Play;
import playlog.model.User;

/**
 * Gives each record of one partition its Cassandra write time, so that the tables depend on the log alone and not on the
 * order or number of writes.
 *
 * <p>The time is the broker's append time, in microseconds. A whole producer batch shares one millisecond, so a record
 * steps past an earlier one of that millisecond, but only when both change the same thing. If every record stepped, a
 * batch of thousands would run ahead of the broker's clock and outlive a later erase on another partition. For the poll thread.
 */
public final class WriteTimestamps {
    /**
     * Append times that go back by up to this much, as when a new leader's clock is slower, keep the log's order. More
     * means that a clock was ahead and is right again, and following it would let later plays outlive an erase.
     */
    static final long MAX_SKEW_MILLIS = 2_000;

    /** Kafka's default for how far a producer's timestamp may be ahead of the broker's clock. */
    private static final long PRODUCER_LEAD_MILLIS = Duration.ofHours(1).toMillis();

    /** Unreadable records stop stepping after this many, so that a batch of them stays within its millisecond. */
    private static final int MAX_UNREADABLE_STEPS = 250;

    private static final int MAX_REMEMBERED = 50_000;
    private static final int USUALLY_REMEMBERED = 1_000;

    /** By a hash of what was changed, or else -1. Two things with one hash only cost a step that was not needed. */
    private final Long2LongOpenHashMap lastChange = new Long2LongOpenHashMap();

    private long millisecond = Long.MIN_VALUE;
    private long floor;
    private long highest;
    private int unreadableSteps;

    /** Resumes after the given write time. */
    public WriteTimestamps(long highest) {
        this.highest = highest;
        lastChange.defaultReturnValue(-1);
    }

    /**
     * When the broker appended the partition's next record. One from before its topic had LogAppendTime has only the time
     * that its producer set. It gets a time that it cannot have been appended before, so that every later erase covers it.
     */
    long appendTime(ConsumerRecord<?, ?> record) {
        if (record.timestampType() == TimestampType.LOG_APPEND_TIME) {
            return record.timestamp();
        }
        long earliest = Math.min(record.timestamp() - PRODUCER_LEAD_MILLIS, System.currentTimeMillis());
        return Math.max(earliest, highest / 1000);
    }

    /**
     * The write time of a play from a source, whose record times are not trusted. It lies in the millisecond in which the play
     * began, so every later erase covers it. Within that it rises with played_ms: by the second for 15 minutes, then by the
     * minute. On a tie Cassandra keeps each column's larger value.
     */
    static long ofSourcePlay(Play play) {
        int seconds = play.playedMs() == null ? -1 : play.playedMs() / 1000;
        int step = seconds < 900 ? 1 + seconds : Math.min(999, 901 + (seconds - 900) / 60);
        return play.timestamp().toEpochMilli() * 1000 + step;
    }

    /** Notes how far a source's partition is read. Its commits have a write time only once the mapping has passed its check. */
    void advanceTo(long sentAt) {
        highest = Math.max(highest, sentAt * 1000);
    }

    public long highest() {
        return highest;
    }

    /** The write time of the partition's next record. The event is null when the record cannot be read. */
    public long next(long appendedAt, @Nullable Event event) {
        if (highest / 1000 - appendedAt > MAX_SKEW_MILLIS) {
            highest = 0;
            begin(appendedAt);
        } else if (appendedAt > millisecond || lastChange.size() >= MAX_REMEMBERED) {
            begin(Math.max(millisecond, appendedAt));
        }
        return event == null ? nextUnreadable() : next(event);
    }

    private void begin(long newMillisecond) {
        millisecond = newMillisecond;
        floor = Math.max(millisecond * 1000, highest + 1);
        unreadableSteps = 0;
        lastChange.clear();
        lastChange.trim(USUALLY_REMEMBERED);
    }

    /** A later release may read it, and a retry keeps this time. It could change anything, so it ties with nothing. */
    private long nextUnreadable() {
        if (unreadableSteps < MAX_UNREADABLE_STEPS) {
            unreadableSteps++;
            highest = Math.max(floor, highest + 1);
            floor = highest + 1;
        }
        return highest;
    }

    private long next(Event event) {
        return switch (event) {
            case Play play -> {
                long key = hash(play);
                yield change(key, Math.max(lastChange.get(key), lastChange.get(hash(play.userId()))) + 1);
            }
            case User user -> {
                long key = hash(user.id());
                yield change(key, lastChange.get(key) + 1);
            }
            // A tombstone wins a tie, so a removal need not step.
            case Delete(Play play) -> change(hash(play), highest);
            case Erase erase -> change(hash(erase.userId()), highest);
            case CatalogEvent _ -> stamp(highest + 1);
        };
    }

    private long change(long key, long earliest) {
        long time = stamp(earliest);
        lastChange.put(key, time);
        return time;
    }

    private long stamp(long earliest) {
        long time = Math.max(floor, earliest);
        highest = Math.max(highest, time);
        return time;
    }

    /** The key's own hashCode would collide for neighbouring years and numbers. */
    private static long hash(Play play) {
        long hash = hash(play.userId());
        for (Object part : play.key().parts()) {
            hash = mix(hash + part.hashCode());
        }
        return hash;
    }

    private static long hash(UUID user) {
        return mix(mix(user.getMostSignificantBits()) + user.getLeastSignificantBits());
    }
}
