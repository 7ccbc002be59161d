package playlog.api.history;

import static java.time.ZoneOffset.UTC;
import static java.util.concurrent.CompletableFuture.completedStage;

import java.time.Clock;
import java.time.Instant;
import java.time.YearMonth;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.CompletionStage;
import java.util.stream.IntStream;
import playlog.api.paging.PagedList;
import playlog.cassandra.plays.PlayOrder;
import playlog.cassandra.select.PageKey;
import playlog.model.MonthBucket;
import playlog.model.Play;
import playlog.model.PlayKey;

/** One user's two Q9 tables as sorted sets, which count their reads. */
public final class InMemoryTables {
    public static final UUID USER = new UUID(1, 2);
    public static final TimeRange ALL_TIME = new TimeRange(Play.EARLIEST, Instant.MAX);
    static final Instant NOW = Instant.parse("2024-05-20T12:00:00Z");

    private static final Comparator<PageKey> ASCENDING = Comparator.comparing(
            PageKey::key,
            Comparator.comparing(PlayKey::timestamp)
                    .thenComparing(PlayKey::albumTitle)
                    .thenComparingInt(PlayKey::albumYear)
                    .thenComparingInt(PlayKey::number)
                    .thenComparing(PlayKey::title)
                    .thenComparing(PlayKey::performer));

    public final NavigableSet<Play> plays = new TreeSet<>(Comparator.comparing(PageKey::of, ASCENDING.reversed()));
    private final NavigableSet<YearMonth> months = new TreeSet<>(Comparator.reverseOrder());
    private final Map<PlayOrder, HistoryReader> readers = new EnumMap<>(PlayOrder.class);
    private int reads;

    InMemoryTables(Instant now, Collection<Play> stored) {
        stored.forEach(this::add);
        for (PlayOrder order : PlayOrder.values()) {
            readers.put(
                    order,
                    new HistoryReader(
                            order,
                            (bucket, after, last, count, _) -> readPlays(order, bucket, after, last, count),
                            (_, first, count, _) -> readMonths(order, first, count),
                            Clock.fixed(now, UTC)));
        }
    }

    public InMemoryTables(Collection<Play> stored) {
        this(NOW, stored);
    }

    static Play play(Instant timestamp, String title) {
        return new Play(USER, new PlayKey(timestamp, title, "", "", 0, 0));
    }

    /** Plays a minute apart from the given time on. */
    public static List<Play> series(String start, int count, String title) {
        return IntStream.range(0, count)
                .mapToObj(minute -> play(Instant.parse(start).plusSeconds(60L * minute), title))
                .toList();
    }

    void add(Play play) {
        plays.add(play);
        months.add(play.bucket().month());
    }

    public PagedList.Source<Play> source(TimeRange range) {
        return reader(PlayOrder.DESC).source(USER, range);
    }

    HistoryReader reader(PlayOrder order) {
        return readers.get(order);
    }

    NavigableSet<Play> inOrder(PlayOrder order) {
        return order == PlayOrder.DESC ? plays : plays.descendingSet();
    }

    /** The number of reads since the last call. */
    int takeReads() {
        int taken = reads;
        reads = 0;
        return taken;
    }

    private synchronized CompletionStage<List<Play>> readPlays(
            PlayOrder order, MonthBucket bucket, PageKey after, Instant last, int count) {
        reads++;
        int sign = order == PlayOrder.ASC ? 1 : -1;
        return completedStage(inOrder(order).stream()
                .filter(play -> play.bucket().equals(bucket))
                .filter(play -> Integer.signum(ASCENDING.compare(PageKey.of(play), after)) == sign)
                .filter(play -> Integer.signum(play.timestamp().compareTo(last)) != sign)
                .limit(count)
                .toList());
    }

    private synchronized CompletionStage<List<YearMonth>> readMonths(PlayOrder order, YearMonth first, int count) {
        reads++;
        return completedStage((order == PlayOrder.DESC ? months : months.descendingSet())
                .tailSet(first).stream().limit(count).toList());
    }
}
