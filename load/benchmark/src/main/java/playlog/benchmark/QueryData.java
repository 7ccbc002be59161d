package playlog.benchmark;

import static java.time.ZoneOffset.UTC;

import java.time.Duration;
import java.time.Instant;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.UUID;
import playlog.load.workload.Workloads;
import playlog.model.Album;
import playlog.model.Event;
import playlog.model.MonthBucket;
import playlog.model.Performer;
import playlog.model.Play;
import playlog.model.PlayKey;
import playlog.model.Track;
import playlog.model.User;
import playlog.model.UserId;

/** The listeners and the catalog that the query benchmark reads. */
final class QueryData {
    static final int FULL_MONTH = 14_880;
    static final UUID CURRENT = new UUID(1, 1);
    static final UUID DORMANT = new UUID(1, 2);
    static final UUID NON_STOP = new UUID(1, 3);
    static final UUID TENFOLD = new UUID(1, 4);
    static final UUID YEAR = new UUID(1, 5);
    static final UUID IN_SESSIONS = new UUID(1, 6);
    static final List<UUID> LIFETIMES = List.of(new UUID(2, 0), new UUID(2, 1), new UUID(2, 2), new UUID(2, 3));
    static final int LIFETIME_PLAYS = 250_000;
    static final YearMonth LONG_AGO = YearMonth.of(2012, 3);

    private QueryData() {}

    static List<Event> allButLifetimes() {
        List<Event> events = new ArrayList<>(List.of(new User(CURRENT, "Current")));
        history(events, CURRENT, YearMonth.now(UTC), 1_500, 1_000);
        history(events, DORMANT, LONG_AGO, 1_500, 1_000);
        history(events, NON_STOP, LONG_AGO, FULL_MONTH, 180_000);
        history(events, TENFOLD, LONG_AGO, 10 * FULL_MONTH, 18_000);
        sessions(events, IN_SESSIONS, MonthBucket.startOf(YearMonth.now(UTC)), 1_500, Duration.ofSeconds(1));
        sessions(events, YEAR, Instant.parse("2020-01-01T08:00:00Z"), 15_000, Duration.ofMinutes(35));

        for (int n = 0; n < 500; n++) {
            var album = new Album("Album " + n % 100, 1970 + n / 100, "Band " + n % 50, "Rock");
            events.addAll(List.of(new Performer(album.performer(), "band", "England", null, null, 1960), album));
            for (int number = 1; number <= 12; number++) {
                events.add(new Track(album.title(), album.year(), number, "Track " + (n * 12 + number) % 1_000, 200));
            }
        }
        return events;
    }

    static List<Event> lifetimes() {
        List<Event> events = new ArrayList<>();
        for (UUID user : LIFETIMES) {
            sessions(events, user, Instant.parse("2008-01-01T00:00:00Z"), LIFETIME_PLAYS, Duration.ofMinutes(35));
        }
        return events;
    }

    /** One listener's plays, with runs through albums, track ids and attributes. */
    private static void sessions(List<Event> events, UUID user, Instant start, int count, Duration apart) {
        Iterator<Play> plays = Workloads.backfill(user.hashCode(), 1, count, Benchmark.END);
        for (int i = 0; i < count; i++) {
            Play play = plays.next();
            PlayKey key = PlayKeys.at(start.plus(apart.multipliedBy(i)), play);
            events.add(
                    new Play(new UserId(user), key, play.length(), play.playedMs(), play.trackId(), play.attributes()));
        }
    }

    private static void history(List<Event> events, UUID user, YearMonth month, int count, long millisApart) {
        Iterator<Play> tracks = Workloads.live(5, 100, count, Benchmark.END);
        for (int i = 0; i < count; i++) {
            Play track = tracks.next();
            Instant began = MonthBucket.startOf(month).plusMillis(i * millisApart + i % 997);
            events.add(new Play(user, PlayKeys.at(began, track))
                    .withLength(track.length())
                    .withPlayedMs(track.playedMs()));
        }
    }
}
