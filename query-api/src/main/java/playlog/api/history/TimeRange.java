package playlog.api.history;

import java.time.Instant;
import java.time.YearMonth;
import playlog.model.MonthBucket;
import playlog.model.Play;

/** The instants from one, inclusive, to another, exclusive. */
public record TimeRange(Instant from, Instant to) {
    public static final TimeRange ALL = new TimeRange(Play.EARLIEST, Instant.MAX);

    public static TimeRange of(YearMonth month) {
        return new TimeRange(MonthBucket.startOf(month), MonthBucket.startOf(month.plusMonths(1)));
    }

    public TimeRange within(TimeRange other) {
        return new TimeRange(from.isAfter(other.from) ? from : other.from, to.isBefore(other.to) ? to : other.to);
    }
}
