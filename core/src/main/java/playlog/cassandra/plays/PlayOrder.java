package playlog.cassandra.plays;

import java.time.YearMonth;
import playlog.cassandra.select.PageKey;
import playlog.model.Play;

/** The direction in which plays are read. The names are CQL's. */
public enum PlayOrder {
    /** Newest first, as the table stores them. */
    DESC,
    ASC;

    /** The month that is read the given number of steps after this one. */
    public YearMonth advance(YearMonth month, int steps) {
        return month.plusMonths(this == ASC ? steps : -steps);
    }

    /** Whether the first time or month is read before the second. */
    public <T extends Comparable<T>> boolean precedes(T first, T second) {
        return this == ASC ? first.compareTo(second) < 0 : first.compareTo(second) > 0;
    }

    /**
     * Resumes after the play, and before the next one. Unless the two share a timestamp, the key holds only a time,
     * which keeps cursors short and titles out of URLs.
     */
    public PageKey between(Play last, Play next) {
        if (last.timestamp().equals(next.timestamp())) {
            return PageKey.of(last);
        }
        return PageKey.before(this == ASC ? last.timestamp().plusMillis(1) : last.timestamp());
    }
}
