package playlog.ingester;

import java.util.HashMap;
import java.util.Map;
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

    private long millisecond = Long.MIN_VALUE;
    private long floor;
    private long highest;
    private Map<Object, Long> lastChange = new HashMap<>();

    /** Resumes after the given write time. */
    WriteClock(long highest) {
        this.highest = highest;
    }

    long highest() {
        return highest;
    }

    /** The write time of the partition's next record. The event is null when the record is rejected. */
    long next(long appendedAt, @Nullable Event event) {
        if (appendedAt > millisecond || lastChange.size() >= MAX_REMEMBERED) {
            millisecond = Math.max(millisecond, appendedAt);
            floor = Math.max(millisecond * 1000, highest + 1);
            lastChange = new HashMap<>();
        }
        long time = Math.max(floor, earliestTime(event));
        highest = Math.max(highest, time);
        if (event instanceof Play play) {
            lastChange.put(play.identity(), time);
        } else if (event instanceof User user) {
            lastChange.put(user.id(), time);
        } else if (event instanceof Delete delete) {
            lastChange.put(delete.play().identity(), time);
        } else if (event instanceof Erase erase) {
            lastChange.put(erase.userId(), time);
        }
        return time;
    }

    private long earliestTime(@Nullable Event event) {
        if (event instanceof Play play) {
            return Math.max(after(play.identity()), after(play.userId()));
        }
        if (event instanceof User user) {
            return after(user.id());
        }
        if (event instanceof CatalogEvent) {
            return highest + 1;
        }
        // A tombstone wins a tie, so a removal need not step. A rejected record's time counts if it is retried.
        return highest;
    }

    private long after(Object subject) {
        Long last = lastChange.get(subject);
        return last == null ? 0 : last + 1;
    }
}
