package playlog.api.history;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.ZoneOffset.UTC;
import static java.util.concurrent.CompletableFuture.completedStage;
import static java.util.concurrent.CompletableFuture.failedStage;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static playlog.api.history.SummaryReader.ORDINARY_PLAYS;
import static playlog.api.history.SummaryReader.ROWS_PER_READ;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.YearMonth;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import playlog.api.http.ReadBulkheads;
import playlog.api.paging.PagedList.Source;
import playlog.cassandra.plays.PlayOrder;
import playlog.cassandra.select.TooManyTombstonesException;
import playlog.model.MonthBucket;
import playlog.model.Play;
import reactor.core.Disposable;
import reactor.core.publisher.Mono;

class SummaryReaderTest {
    private static final YearMonth MONTH = YearMonth.of(2020, 9);
    private static final Instant START = MonthBucket.startOf(MONTH);
    private static final Duration SOON = Duration.ofSeconds(30);
    private static final int LARGE = 2 * ORDINARY_PLAYS;

    private final ScheduledExecutorService executor = Executors.newSingleThreadScheduledExecutor();
    private final ReadBulkheads bulkheads = new ReadBulkheads(executor, 512);

    @AfterEach
    void stop() {
        executor.shutdownNow();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, ROWS_PER_READ, ORDINARY_PLAYS - 1, ORDINARY_PLAYS, LARGE + 1})
    void everyPlayCountsOnce(int plays) {
        assertThat(summary("user", month(plays)).block(SOON)).contains("\"plays\":" + plays + ",");
    }

    @Test
    void aMonthOfTooManyDifferentTracksIsRefused() {
        assertThat(summary("user", month(Summary.MAX_DISTINCT)).block(SOON)).contains("\"plays\":250000,");
        assertThatThrownBy(
                        () -> summary("user", month(Summary.MAX_DISTINCT + 1)).block(SOON))
                .hasMessageContaining("more than 250,000 different tracks");
    }

    @Test
    void twoLargeMonthsAreCountedAtOnceAndBlockNoOrdinaryOne() {
        var resume = new CompletableFuture<Void>();
        var held = new AtomicInteger();
        List<CompletableFuture<String>> large = IntStream.range(0, 20)
                .mapToObj(user -> summary("user " + user, pausing(resume, held)).toFuture())
                .toList();
        await().until(() -> held.get() >= 2);

        assertThat(summary("other", month(ORDINARY_PLAYS - 1)).block(SOON)).contains("\"plays\":15999,");
        assertThat(held).hasValue(2);

        resume.complete(null);
        assertThat(large).allSatisfy(summary -> assertThat(summary).succeedsWithin(SOON));
    }

    @Test
    void monthsAreReadSideBySide() {
        var resume = new CompletableFuture<Void>();
        var restOfNewest = new CompletableFuture<List<Play>>();
        Set<YearMonth> reading = ConcurrentHashMap.newKeySet();
        List<YearMonth> months = List.of(MONTH, MONTH.minusMonths(1), MONTH.minusMonths(2));
        var history = new HistoryReader(
                PlayOrder.DESC,
                (bucket, after, _, count, maySlice) -> {
                    if (bucket.month().equals(MONTH)) {
                        return after.key().title().isEmpty()
                                ? month(ROWS_PER_READ).read(null, count, maySlice)
                                : restOfNewest;
                    }
                    reading.add(bucket.month());
                    return resume.thenApply(
                            _ -> List.of(InMemoryTables.play(MonthBucket.startOf(bucket.month()), "Time")));
                },
                (_, _, _, _) -> completedStage(months),
                Clock.fixed(START, UTC));
        var query = new SummaryQuery(TimeRange.ALL, null, UTC, PlayFilter.NONE, 10);

        var summary = new SummaryReader(bulkheads, history, InMemoryTables.USER, query)
                .read()
                .toFuture();

        restOfNewest.complete(List.of());

        await().until(() -> reading.size() == 2);
        resume.complete(null);
        assertThat(summary.join().toString(UTF_8)).contains("\"plays\":1002,");
    }

    @Test
    void aSummaryStopsReadingWhenItsClientDisconnects() {
        var resume = new CompletableFuture<Void>();
        var held = new AtomicInteger();
        Disposable client = summary("user", pausing(resume, held)).subscribe();
        await().until(() -> held.get() == 1);

        client.dispose();
        resume.complete(null);

        assertThat(summary("user", month(LARGE)).block(SOON)).contains("\"plays\":" + LARGE);
        assertThat(held).hasValue(1);
    }

    @Test
    void aSlicedReadBlocksNoOtherAndStopsWhenItsClientDisconnects() {
        var slicing = new AtomicReference<BooleanSupplier>();
        Source<Play> tombstones = (_, _, maySlice) -> {
            if (!maySlice.getAsBoolean()) {
                return failedStage(new TooManyTombstonesException());
            }
            slicing.set(maySlice);
            return new CompletableFuture<>();
        };
        List<Disposable> clients = IntStream.range(0, 100)
                .mapToObj(user -> summary("user " + user, tombstones).subscribe())
                .toList();

        assertThat(summary("other", month(LARGE)).block(SOON)).contains("\"plays\":" + LARGE);

        clients.forEach(Disposable::dispose);
        assertThat(slicing.get().getAsBoolean()).isFalse();
    }

    private Mono<String> summary(String user, Source<Play> plays) {
        var history = new HistoryReader(
                PlayOrder.DESC,
                (_, after, _, count, maySlice) -> plays.read(
                        after.timestamp().isBefore(START.plus(Duration.ofDays(1))) ? after : null, count, maySlice),
                (_, _, _, _) -> completedStage(List.of(MONTH)),
                Clock.systemUTC());
        var query = new SummaryQuery(TimeRange.of(MONTH, UTC), MONTH, UTC, PlayFilter.NONE, 10);
        return new SummaryReader(bulkheads, history, UUID.nameUUIDFromBytes(user.getBytes(UTF_8)), query)
                .read()
                .map(json -> json.toString(UTF_8));
    }

    /** Plays of different tracks, a millisecond apart. */
    private static Source<Play> month(int plays) {
        return (after, count, _) -> {
            long left = after == null
                    ? plays
                    : Duration.between(START, after.timestamp()).toMillis();
            return completedStage(Stream.iterate(left - 1, n -> n >= 0, n -> n - 1)
                    .limit(count)
                    .map(n -> InMemoryTables.play(START.plusMillis(n), "Track " + n))
                    .toList());
        };
    }

    /** A large month, whose reads far beyond an ordinary one's are counted and held back. */
    private static Source<Play> pausing(CompletableFuture<Void> resume, AtomicInteger held) {
        return (after, count, maySlice) -> {
            if (after == null || after.timestamp().isAfter(START.plusMillis(ORDINARY_PLAYS / 2))) {
                return month(LARGE).read(after, count, maySlice);
            }
            held.incrementAndGet();
            return resume.thenCompose(_ -> month(LARGE).read(after, count, maySlice));
        };
    }
}
