package playlog.api.history;

import static java.time.ZoneOffset.UTC;
import static java.util.concurrent.CompletableFuture.completedStage;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Clock;
import java.time.Instant;
import java.time.YearMonth;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletionStage;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import playlog.api.paging.PagedList;
import playlog.cassandra.plays.PlayOrder;
import playlog.cassandra.select.PageKey;
import playlog.model.MonthBucket;
import playlog.model.Play;

/**
 * Q9: a user's plays in one order, across months. It reads the first possible month directly, so a page that this month
 * fills costs one read, and it finds the further months in the index.
 */
final class HistoryReader {
    private static final int MONTHS_PER_LOOKUP = 12;
    private static final int DORMANT_USERS = 50_000;

    /** A month's plays, as {@code PlayReads.plays} reads them. */
    interface Plays {
        CompletionStage<List<Play>> read(
                MonthBucket bucket, PageKey after, Instant last, int count, BooleanSupplier maySlice);
    }

    /** The month index, as {@code PlayReads.months} reads it. */
    interface Months {
        CompletionStage<List<YearMonth>> read(UUID user, YearMonth first, int count, BooleanSupplier maySlice);
    }

    private final PlayOrder order;
    private final Plays plays;
    private final Months months;
    private final Clock clock;

    /** Users whose current month was empty. Starting at the index saves them a read and finds the same plays. */
    private final Cache<UUID, Boolean> dormant = Caffeine.newBuilder()
            .maximumSize(DORMANT_USERS)
            .executor(Runnable::run)
            .build();

    HistoryReader(PlayOrder order, Plays plays, Months months, Clock clock) {
        this.order = order;
        this.plays = plays;
        this.months = months;
        this.clock = clock;
    }

    PagedList.Source<Play> source(UUID user, TimeRange wanted) {
        return (after, count, maySlice) -> {
            TimeRange possible = possibleTimes();
            TimeRange range = wanted.within(possible);
            if (range.isEmpty()) {
                return completedStage(List.of());
            }
            return new MonthScan(user, range, after, count, maySlice).start(possible);
        };
    }

    /** The parts of a range that can hold plays, each within one month. */
    CompletionStage<List<TimeRange>> splitByMonth(UUID user, TimeRange wanted, BooleanSupplier maySlice) {
        TimeRange range = wanted.within(possibleTimes());
        YearMonth oldest = MonthBucket.monthOf(range.from());
        YearMonth newest = MonthBucket.monthOf(range.last());
        int count = (int) oldest.until(newest, ChronoUnit.MONTHS) + 1;
        if (count <= 1) {
            return completedStage(List.of(range));
        }
        return months.read(user, order == PlayOrder.ASC ? oldest : newest, count, maySlice)
                .thenApply(indexed -> indexed.stream()
                        .map(month -> range.within(TimeRange.of(month, UTC)))
                        .filter(part -> !part.isEmpty())
                        .toList());
    }

    private TimeRange possibleTimes() {
        YearMonth newest = MonthBucket.monthOf(clock.instant().plus(Play.CLOCK_ALLOWANCE));
        return new TimeRange(Play.EARLIEST, MonthBucket.startOf(newest.plusMonths(1)));
    }

    /** The state of one read, which goes through the months in order. */
    private final class MonthScan {
        private final UUID user;
        private final PageKey after;
        private final Instant first;
        private final Instant last;
        private final YearMonth lastMonth;
        private final int count;
        private final BooleanSupplier maySlice;
        private final List<Play> found = new ArrayList<>();

        MonthScan(UUID user, TimeRange range, @Nullable PageKey resume, int count, BooleanSupplier maySlice) {
            this.user = user;
            this.count = count;
            this.maySlice = maySlice;
            if (order == PlayOrder.ASC) {
                after = resume == null || resume.timestamp().isBefore(range.from())
                        ? PageKey.before(range.from())
                        : resume;
                first = after.timestamp();
                last = range.last();
            } else {
                after = resume != null && resume.timestamp().isBefore(range.to()) ? resume : PageKey.before(range.to());
                first = after.latest();
                last = range.from();
            }
            lastMonth = MonthBucket.monthOf(last);
        }

        CompletionStage<List<Play>> start(TimeRange possible) {
            if (order.precedes(last, first)) {
                return completedStage(found);
            }
            YearMonth month = MonthBucket.monthOf(first);
            if (first.equals(possible.from())) {
                return lookUp(month);
            }
            boolean fromToday = first.equals(possible.last()) && !month.equals(lastMonth);
            return fromToday ? fromToday(month) : visit(month, () -> lookUp(order.advance(month, 1)));
        }

        private CompletionStage<List<Play>> fromToday(YearMonth current) {
            if (dormant.getIfPresent(user) == null) {
                return visit(current, () -> {
                    if (found.isEmpty()) {
                        dormant.put(user, true);
                    }
                    return lookUp(order.advance(current, 1));
                });
            }
            return months.read(user, current, MONTHS_PER_LOOKUP, maySlice).thenCompose(indexed -> {
                if (indexed.contains(current)) {
                    dormant.invalidate(user);
                }
                return visitEach(indexed, 0);
            });
        }

        private CompletionStage<List<Play>> lookUp(YearMonth from) {
            return months.read(user, from, MONTHS_PER_LOOKUP, maySlice).thenCompose(indexed -> visitEach(indexed, 0));
        }

        private CompletionStage<List<Play>> visitEach(List<YearMonth> indexed, int next) {
            if (next == MONTHS_PER_LOOKUP) {
                return lookUp(order.advance(indexed.getLast(), 1));
            }
            if (next == indexed.size() || order.precedes(lastMonth, indexed.get(next))) {
                return completedStage(found);
            }
            return visit(indexed.get(next), () -> visitEach(indexed, next + 1));
        }

        private CompletionStage<List<Play>> visit(YearMonth month, Supplier<CompletionStage<List<Play>>> readOn) {
            return plays.read(new MonthBucket(user, month), after, last, count - found.size(), maySlice)
                    .thenCompose(rows -> {
                        found.addAll(rows);
                        return found.size() == count || month.equals(lastMonth) ? completedStage(found) : readOn.get();
                    });
        }
    }
}
