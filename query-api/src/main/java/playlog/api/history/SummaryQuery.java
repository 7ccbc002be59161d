package playlog.api.history;

import java.time.Instant;
import java.time.YearMonth;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import playlog.api.http.Problem;
import playlog.api.http.QueryParameters;

/**
 * What a request asks a summary of.
 *
 * @param month the range, if that is a month
 * @param top the length of the top lists
 */
record SummaryQuery(TimeRange range, @Nullable YearMonth month, ZoneId zone, PlayFilter filter, int top) {
    private static final int DEFAULT_TOP = 10;
    private static final int MAX_TOP = 100;

    static SummaryQuery requested(QueryParameters query, Instant now) {
        List<String> periods =
                Stream.of("month", "year", "from", "all").filter(query::has).toList();
        if (query.has("from") != query.has("to")) {
            throw query.has("to")
                    ? Problem.invalid("from", "is required with to")
                    : Problem.invalid("to", "is required with from");
        }
        if (periods.size() > 1) {
            throw Problem.invalid(periods.get(1), "cannot be combined with " + periods.getFirst());
        }
        if (query.has("all") && !"true".equals(query.string("all"))) {
            throw Problem.invalid("all", "must be true, or left out");
        }
        ZoneId zone = query.zone();
        YearMonth month = periods.isEmpty() ? YearMonth.from(now.atZone(zone)) : query.month();
        return new SummaryQuery(
                month == null ? TimeRange.requested(query) : TimeRange.of(month, zone),
                month,
                zone,
                PlayFilter.requested(query),
                query.count("top", DEFAULT_TOP, MAX_TOP));
    }
}
