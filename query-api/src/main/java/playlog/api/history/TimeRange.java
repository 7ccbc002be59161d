package playlog.api.history;

import java.time.Instant;
import java.time.LocalDate;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import playlog.api.http.Problem;
import playlog.api.http.QueryParameters;

/** The instants from one, inclusive, to another, exclusive. */
public record TimeRange(Instant from, Instant to) {
    static final TimeRange ALL = new TimeRange(Instant.MIN, Instant.MAX);

    /** The intersection of {@code month}, {@code year}, {@code from} and {@code to}, in the zone of {@code tz}. */
    public static TimeRange requested(QueryParameters query) {
        ZoneId zone = query.zone();
        TimeRange range = new TimeRange(query.instant("from", ALL.from), query.instant("to", ALL.to));
        if (range.from.isAfter(range.to)) {
            throw Problem.invalid("from", "is later than to");
        }
        YearMonth month = query.month();
        Year year = query.year();
        return range.within(month == null ? ALL : of(month, zone))
                .within(year == null ? ALL : of(year.atDay(1), Period.ofYears(1), zone));
    }

    static TimeRange of(YearMonth month, ZoneId zone) {
        return of(month.atDay(1), Period.ofMonths(1), zone);
    }

    private static TimeRange of(LocalDate first, Period length, ZoneId zone) {
        return new TimeRange(
                first.atStartOfDay(zone).toInstant(),
                first.plus(length).atStartOfDay(zone).toInstant());
    }

    TimeRange within(TimeRange other) {
        return new TimeRange(from.isAfter(other.from) ? from : other.from, to.isBefore(other.to) ? to : other.to);
    }

    boolean isEmpty() {
        return !from.isBefore(to);
    }

    /** The latest time that a play in the range can have. */
    Instant last() {
        return to.minusMillis(1);
    }
}
