package playlog.api;

import static java.time.ZoneOffset.UTC;
import static java.util.concurrent.CompletableFuture.completedStage;

import java.time.Clock;
import java.time.Instant;
import java.time.YearMonth;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.CompletionStage;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import playlog.event.MonthBucket;
import playlog.event.Play;
import playlog.store.Position;

/** One user's two Q9 tables as sorted sets, which count their reads. */
final class Tables {
    static final UUID USER = new UUID(1, 2);
    static final Instant NOW = Instant.parse("2024-05-20T12:00:00Z");

    private static final Comparator<Position> ASCENDING = Comparator.comparing(Position::timestamp)
            .thenComparing(Position::albumTitle)
            .thenComparingInt(Position::albumYear)
            .thenComparingInt(Position::number)
            .thenComparing(Position::title)
            .thenComparing(Position::performer);

    final NavigableSet<Play> plays = new TreeSet<>(Comparator.comparing(Position::of, ASCENDING.reversed()));
    private final NavigableSet<YearMonth> months = new TreeSet<>(Comparator.reverseOrder());
    private final History history;
    private int reads;

    Tables(Instant now, Collection<Play> stored) {
        stored.forEach(this::add);
        history = new History(this::readPlays, this::readMonths, Clock.fixed(now, UTC));
    }

    Tables(Collection<Play> stored) {
        this(NOW, stored);
    }

    static Play play(Instant timestamp, String title) {
        return new Play(USER, timestamp, title, "", "", 0, 0, null, null);
    }

    /** Plays a minute apart from the given time on. */
    static List<Play> series(String start, int count, String title) {
        return IntStream.range(0, count)
                .mapToObj(minute -> play(Instant.parse(start).plusSeconds(60L * minute), title))
                .toList();
    }

    void add(Play play) {
        plays.add(play);
        months.add(play.bucket().month());
    }

    Listing.Source<Play> source(TimeRange range) {
        return (after, count, maySlice) -> history.read(USER, range, after, count, maySlice);
    }

    /** The reads since this was last asked. */
    int takeReads() {
        int taken = reads;
        reads = 0;
        return taken;
    }

    private CompletionStage<List<Play>> readPlays(
            MonthBucket bucket, Position after, Instant from, int count, BooleanSupplier maySlice) {
        reads++;
        return completedStage(plays.stream()
                .filter(play -> play.bucket().equals(bucket))
                .filter(play -> ASCENDING.compare(Position.of(play), after) < 0)
                .filter(play -> !play.timestamp().isBefore(from))
                .limit(count)
                .toList());
    }

    private CompletionStage<List<YearMonth>> readMonths(
            UUID user, YearMonth newest, int count, BooleanSupplier maySlice) {
        reads++;
        return completedStage(months.tailSet(newest).stream().limit(count).toList());
    }
}
