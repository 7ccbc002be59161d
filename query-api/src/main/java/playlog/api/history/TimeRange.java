package playlog.api.history;

import java.time.Instant;
import java.time.YearMonth;
import playlog.api.http.Problem;
import playlog.api.http.QueryParameters;
import playlog.model.MonthBucket;

/** The instants from one, inclusive, to another, exclusive. */
public record TimeRange(Instant from, Instant to) {
    /** The intersection of {@code month}, {@code from} and {@code to}. */
    public static TimeRange requested(QueryParameters query) {
        TimeRange range = new TimeRange(query.instant("from", Instant.MIN), query.instant("to", Instant.MAX));
        if (range.from.isAfter(range.to)) {
            throw Problem.invalid("from", "is later than to");
        }
        YearMonth month = query.month();
        return month == null ? range : range.within(of(month));
    }

    static TimeRange of(YearMonth month) {
        return new TimeRange(MonthBucket.startOf(month), MonthBucket.startOf(month.plusMonths(1)));
    }

    TimeRange within(TimeRange other) {
        return new TimeRange(from.isAfter(other.from) ? from : other.from, to.isBefore(other.to) ? to : other.to);
    }
}
