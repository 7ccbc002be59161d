package playlog.api;

import java.time.Instant;
import java.time.YearMonth;
import playlog.event.MonthBucket;
import playlog.event.Play;

/** The instants from one, inclusive, to another, exclusive. */
record TimeRange(Instant from, Instant to) {
    static final TimeRange ALL = new TimeRange(Play.EARLIEST, Instant.MAX);

    static TimeRange of(YearMonth month) {
        return new TimeRange(MonthBucket.startOf(month), MonthBucket.startOf(month.plusMonths(1)));
    }

    TimeRange within(TimeRange other) {
        return new TimeRange(from.isAfter(other.from) ? from : other.from, to.isBefore(other.to) ? to : other.to);
    }
}
