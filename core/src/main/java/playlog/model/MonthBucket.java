package playlog.model;

import static java.time.ZoneOffset.UTC;

import java.time.Instant;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.UUID;

/** One user's plays in one UTC month: a partition of {@code tracks_by_user}. */
public record MonthBucket(UUID userId, YearMonth month) {

    public static YearMonth monthOf(Instant instant) {
        return YearMonth.from(LocalDate.ofInstant(instant, UTC));
    }

    public static Instant startOf(YearMonth month) {
        return month.atDay(1).atStartOfDay().toInstant(UTC);
    }

    /** The first instant after this month. */
    public Instant end() {
        return startOf(month.plusMonths(1));
    }
}
