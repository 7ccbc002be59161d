package playlog.ingester;

import static it.unimi.dsi.fastutil.HashCommon.mix;

import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import playlog.event.CatalogEvent;
import playlog.event.Delete;
import playlog.event.Erase;
import playlog.event.Event;
import playlog.event.Play;
import playlog.event.User;

/**
 * Gives each record of one partition its Cassandra write time, so that the tables depend on the log alone and not on the
 * order or number of writes.
 *
 * <p>The time is the broker's append time, in microseconds. A whole producer batch shares one millisecond, so a record
 * steps past an earlier one of that millisecond, but only when both change the same thing. If every record stepped, a
 * batch of thousands would run ahead of the broker's clock and outlive a later erase on another partition.
 */
final class WriteClock {
    private static final int MAX_REMEMBERED = 50_000;
    private static final int USUALLY_REMEMBERED = 1_000;

    /** By a hash of what was changed, or else -1. Two things with one hash only cost a step that was not needed. */
    private final Long2LongOpenHashMap lastChange = new Long2LongOpenHashMap();

    private long millisecond = Long.MIN_VALUE;
    private long floor;
    private long highest;

    /** Resumes after the given write time. */
    WriteClock(long highest) {
        this.highest = highest;
        lastChange.defaultReturnValue(-1);
    }

    long highest() {
        return highest;
    }

    /** The write time of the partition's next record. The event is null when the record is rejected. */
    long next(long appendedAt, @Nullable Event event) {
        if (appendedAt > millisecond || lastChange.size() >= MAX_REMEMBERED) {
            millisecond = Math.max(millisecond, appendedAt);
            floor = Math.max(millisecond * 1000, highest + 1);
            lastChange.clear();
            lastChange.trim(USUALLY_REMEMBERED);
        }
        long time = Math.max(floor, earliestTime(event));
        highest = Math.max(highest, time);
        if (event instanceof Play play) {
            lastChange.put(hash(play), time);
        } else if (event instanceof User user) {
            lastChange.put(hash(user.id()), time);
        } else if (event instanceof Delete delete) {
            lastChange.put(hash(delete.play()), time);
        } else if (event instanceof Erase erase) {
            lastChange.put(hash(erase.userId()), time);
        }
        return time;
    }

    private long earliestTime(@Nullable Event event) {
        if (event instanceof Play play) {
            return Math.max(lastChange.get(hash(play)), lastChange.get(hash(play.userId()))) + 1;
        }
        if (event instanceof User user) {
            return lastChange.get(hash(user.id())) + 1;
        }
        if (event instanceof CatalogEvent) {
            return highest + 1;
        }
        // A tombstone wins a tie, so a removal need not step. A rejected record's time counts if it is retried.
        return highest;
    }

    /** Of the play's whole identity. */
    private static long hash(Play play) {
        long hash = mix(hash(play.userId()) + play.timestamp().toEpochMilli());
        hash = mix(hash + play.title().hashCode());
        hash = mix(hash + play.performer().hashCode());
        hash = mix(hash + play.albumTitle().hashCode());
        hash = mix(hash + play.albumYear());
        return mix(hash + play.number());
    }

    private static long hash(UUID user) {
        return mix(mix(user.getMostSignificantBits()) + user.getLeastSignificantBits());
    }
}
