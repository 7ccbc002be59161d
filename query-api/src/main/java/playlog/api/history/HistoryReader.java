package playlog.api.history;

import static java.util.concurrent.CompletableFuture.completedStage;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Clock;
import java.time.Instant;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletionStage;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import playlog.cassandra.select.PageKey;
import playlog.model.MonthBucket;
import playlog.model.Play;

/**
 * Q9: a user's plays, newest first, across months. It reads the first possible month directly, so a page that this
 * month fills costs one read, and it finds the months before that in the index.
 */
final class HistoryReader {
    private static final int MONTHS_PER_LOOKUP = 12;
    private static final int DORMANT_USERS = 50_000;

    /** A month's plays, as {@code PlayReads.plays} reads them. */
    interface Plays {
        CompletionStage<List<Play>> read(
                MonthBucket bucket, PageKey after, Instant from, int count, BooleanSupplier maySlice);
    }

    /** The month index, as {@code PlayReads.months} reads it. */
    interface Months {
        CompletionStage<List<YearMonth>> read(UUID user, YearMonth newest, int count, BooleanSupplier maySlice);
    }

    private final Plays plays;
    private final Months months;
    private final Clock clock;

    /** Users whose current month was empty. Starting at the index saves them a read and finds the same plays. */
    private final Cache<UUID, Boolean> dormant = Caffeine.newBuilder()
            .maximumSize(DORMANT_USERS)
            .executor(Runnable::run)
            .build();

    HistoryReader(Plays plays, Months months, Clock clock) {
        this.plays = plays;
        this.months = months;
        this.clock = clock;
    }

    /** The first {@code count} plays of the range after the page key, or all of them if there are fewer. */
    CompletionStage<List<Play>> read(
            UUID user, TimeRange wanted, @Nullable PageKey after, int count, BooleanSupplier maySlice) {
        Instant horizon = TimeRange.of(MonthBucket.monthOf(clock.instant().plus(Play.CLOCK_ALLOWANCE)))
                .to();
        TimeRange range = wanted.within(new TimeRange(Play.EARLIEST, horizon));
        PageKey start = after != null && after.timestamp().isBefore(range.to()) ? after : PageKey.before(range.to());
        if (start.latest().isBefore(range.from())) {
            return completedStage(List.of());
        }
        MonthScan scan = new MonthScan(user, start, range.from(), count, maySlice);
        boolean fromToday = start.timestamp().equals(horizon) && scan.newest.isAfter(scan.oldest);
        return fromToday ? scan.fromToday() : scan.fromNewest();
    }

    /** The state of one read, which goes through the months from newest to oldest. */
    private final class MonthScan {
        private final UUID user;
        private final PageKey start;
        private final Instant from;
        private final int count;
        private final BooleanSupplier maySlice;
        private final YearMonth newest;
        private final YearMonth oldest;
        private final List<Play> found = new ArrayList<>();

        MonthScan(UUID user, PageKey start, Instant from, int count, BooleanSupplier maySlice) {
            this.user = user;
            this.start = start;
            this.from = from;
            this.count = count;
            this.maySlice = maySlice;
            newest = MonthBucket.monthOf(start.latest());
            oldest = MonthBucket.monthOf(from);
        }

        CompletionStage<List<Play>> fromNewest() {
            return visit(newest, () -> lookUpBefore(newest));
        }

        CompletionStage<List<Play>> fromToday() {
            if (dormant.getIfPresent(user) == null) {
                return visit(newest, () -> {
                    if (found.isEmpty()) {
                        dormant.put(user, true);
                    }
                    return lookUpBefore(newest);
                });
            }
            return months.read(user, newest, MONTHS_PER_LOOKUP, maySlice).thenCompose(indexed -> {
                if (indexed.contains(newest)) {
                    dormant.invalidate(user);
                }
                return visitEach(indexed, 0);
            });
        }

        private CompletionStage<List<Play>> lookUpBefore(YearMonth month) {
            return months.read(user, month.minusMonths(1), MONTHS_PER_LOOKUP, maySlice)
                    .thenCompose(indexed -> visitEach(indexed, 0));
        }

        private CompletionStage<List<Play>> visitEach(List<YearMonth> indexed, int next) {
            if (next == MONTHS_PER_LOOKUP) {
                return lookUpBefore(indexed.get(next - 1));
            }
            if (next == indexed.size() || indexed.get(next).isBefore(oldest)) {
                return completedStage(found);
            }
            return visit(indexed.get(next), () -> visitEach(indexed, next + 1));
        }

        private CompletionStage<List<Play>> visit(YearMonth month, Supplier<CompletionStage<List<Play>>> readOlder) {
            return plays.read(new MonthBucket(user, month), start, from, count - found.size(), maySlice)
                    .thenCompose(rows -> {
                        found.addAll(rows);
                        return found.size() == count || month.equals(oldest) ? completedStage(found) : readOlder.get();
                    });
        }
    }
}
