package playlog.e2e;

import static java.time.ZoneOffset.UTC;
import static org.assertj.core.api.Assertions.assertThat;
import static playlog.fixture.ApiClient.json;
import static playlog.fixture.ApiClient.plays;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.time.Instant;
import java.time.YearMonth;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import playlog.fixture.ApiClient;
import playlog.fixture.Deployment;
import playlog.fixture.StoredRows;
import playlog.format.RawFields;
import playlog.model.Delete;
import playlog.model.Play;
import playlog.model.PlayKey;
import playlog.model.User;

/** Q8, Q9, the export and the summary. The shared API runs fourteen hours ahead of UTC. */
class HistoryIT {
    private static final Deployment DEPLOYMENT = Deployment.shared();
    private static final Instant AUGUST = Instant.parse("2020-08-01T00:00:00Z");

    private final ApiClient api = new ApiClient(DEPLOYMENT.api());
    private final UUID user = UUID.randomUUID();

    @Test
    void aProfileIsFoundByItsIdInEitherCase() {
        api.get(404, "/v1/users/" + user);
        assertThat(api.get(200, plays(user))).isEqualTo(json("{\"plays\":[]}"));

        DEPLOYMENT.store(new User(user, "Zoë"));

        assertThat(api.get(200, "/v1/users/" + user.toString().toUpperCase(Locale.ROOT)))
                .isEqualTo(json("{\"id\":\"%s\",\"name\":\"Zoë\"}".formatted(user)));
    }

    @Test
    void pagingReturnsEachPlayOnceThroughTiesMonthEndsAndGaps() {
        List<Play> history = new ArrayList<>();
        history.add(play(Instant.now().plusSeconds(3000).truncatedTo(ChronoUnit.MILLIS), "Ahead"));
        history.add(play(AUGUST, "First of its month"));
        // Each of the five key columns after the timestamp takes both a higher and its lowest value.
        for (int key = 31; key >= 0; key--) {
            history.add(new Play(
                            user,
                            new PlayKey(
                                    AUGUST.minusMillis(1),
                                    (key & 2) > 0 ? "é" : "z",
                                    "p".repeat(key & 1),
                                    "a".repeat(key >> 4),
                                    key >> 3 & 1,
                                    key >> 2 & 1))
                    .withPlayedMs(key));
        }
        history.add(play(AUGUST.minusMillis(2), "Before the tie"));
        history.add(play(Instant.parse("2005-07-04T00:00:00Z"), "Fifteen years earlier"));
        history.add(play(Play.EARLIEST, "Earliest"));
        DEPLOYMENT.store(history);

        for (int limit : List.of(1, 2, history.size(), 1000)) {
            assertThat(api.history(user, "", limit)).isEqualTo(history);
            assertThat(api.history(user, "order=asc", limit)).isEqualTo(history.reversed());
        }
        assertThat(api.history(user, "month=2020-07", 2)).isEqualTo(history.subList(2, 35));
        assertThat(api.history(user, "from=2020-08-01", 1)).isEqualTo(history.subList(0, 2));
        assertThat(api.history(user, "from=2005-07-04&to=2020-07-31T23:59:59.999Z", 1))
                .isEqualTo(history.subList(34, 36));
        assertThat(api.history(user, "month=2020-07&from=2020-08-01T01:59:59.999%2B02:00&to=2030-01-01", 1000))
                .isEqualTo(history.subList(2, 34));
        assertThat(api.history(user, "month=2999-01", 1)).isEmpty();
        assertThat(api.history(user, "month=2020-07&order=asc", 2))
                .isEqualTo(history.subList(2, 35).reversed());
        assertThat(api.history(user, "year=1999&tz=America/Los_Angeles", 1)).containsExactly(history.getLast());
        assertThat(api.history(user, "from=2020-08-01&to=2020-08-02&tz=Asia/Kathmandu", 7))
                .isEqualTo(history.subList(1, 35));
        assertThat(api.history(user, "title=%C3%A9&performer=p&album_title=a", 3))
                .hasSize(4);
    }

    @Test
    void aGapCostsNoReadPerEmptyMonthAndAFullPageCostsOne() {
        Instant now = Instant.now().plus(Play.CLOCK_ALLOWANCE).minusSeconds(1).truncatedTo(ChronoUnit.MILLIS);
        DEPLOYMENT.store(play(now, "A"), play(now, "B"), play(AUGUST, "C"), play(Play.EARLIEST, "D"));

        assertThat(readsFor(() -> api.get(200, plays(user) + "?limit=1"))).isOne();
        assertThat(readsFor(() -> assertThat(api.history(user, "", 50)).hasSize(4)))
                .as("three months and the index")
                .isEqualTo(4);
    }

    @Test
    void aFullMonthPagesExportsAndSumsUp() {
        List<Play> month = IntStream.range(0, 14_880)
                .mapToObj(n -> play(AUGUST.plusSeconds(180L * (14_879 - n)), "Track " + n % 100))
                .toList();
        DEPLOYMENT.store(month);

        assertThat(api.history(user, "", 1000)).isEqualTo(month);
        assertThat(api.get(200, plays(user)).get("plays")).hasSize(50);
        assertThat(api.get(200, plays(user) + "?limit=5000").get("plays")).hasSize(1000);
        for (int limit : List.of(1, 2)) {
            assertThat(api.history(user, "to=2020-08-01T01:00:00Z", limit)).isEqualTo(month.subList(14_860, 14_880));
        }
        assertThat(export("")).isEqualTo(month);
        assertThat(export("?from=2020-08-31")).isEqualTo(month.subList(0, 480));
        assertThat(export("?month=2020-09")).isEmpty();
        assertThat(export("?title=Unplayed")).isEmpty();
        assertThat(export("?title=Track+7&order=asc"))
                .isEqualTo(month.reversed().stream()
                        .filter(play -> play.title().equals("Track 7"))
                        .toList());
        JsonNode unplayed = api.get(200, plays(user) + "?title=Unplayed");
        assertThat(unplayed.get("plays")).isEmpty();
        assertThat(api.get(
                        200,
                        plays(user) + "?title=Unplayed&cursor="
                                + unplayed.get("next_cursor").asText()))
                .isEqualTo(json("{\"plays\":[]}"));
        assertThat(api.get(200, "/v1/users/" + user + "/summary?all=true&tz=America/Los_Angeles")
                        .get("months"))
                .isEqualTo(json("[{\"month\":\"2020-07\",\"plays\":140},{\"month\":\"2020-08\",\"plays\":14740}]"));
        JsonNode summary = api.get(200, "/v1/users/" + user + "/summary?month=2020-08");
        assertThat(summary.get("plays").asInt()).isEqualTo(14_880);
        assertThat(summary.get("days").findValuesAsText("plays")).isEqualTo(Collections.nCopies(31, "480"));
        assertThat(summary.get("top_tracks").findValuesAsText("plays")).isEqualTo(Collections.nCopies(10, "149"));
    }

    @Test
    void aMonthWithTenThousandDeletedPlaysStillPages() {
        List<Play> month = IntStream.range(0, 10_003)
                .mapToObj(n -> play(AUGUST.plusSeconds(10_003 - n), "Time"))
                .toList();
        List<Play> kept = List.of(month.get(0), month.get(10_001), month.get(10_002));
        DEPLOYMENT.store(month);
        DEPLOYMENT.store(month.subList(1, 10_001).stream().map(Delete::new).toList());

        assertThat(api.history(user, "", 1)).isEqualTo(kept);
        assertThat(api.history(user, "", 1000)).isEqualTo(kept);
    }

    @Test
    void playsWithTheLongestTextsPageThroughATie() {
        String longest = "🎵".repeat(RawFields.MAX_TEXT_BYTES / 4);
        List<Play> tie = IntStream.iterate(1002, n -> n > 0, n -> n - 1)
                .mapToObj(n -> new Play(user, new PlayKey(AUGUST.plusMillis(n / 6), longest, longest, longest, 1, n))
                        .withLength(1)
                        .withPlayedMs(1))
                .toList();
        DEPLOYMENT.store(tie);

        assertThat(api.history(user, "", 1000)).isEqualTo(tie);
        for (int limit : List.of(1, 2)) {
            assertThat(api.history(user, "to=2020-08-01T00:00:00.001Z", limit)).isEqualTo(tie.subList(997, 1002));
        }
    }

    @Test
    void aDamagedCursorAndAnotherUsersAreRefused() {
        DEPLOYMENT.store(play(AUGUST, "A"), play(AUGUST, "B"));
        String cursor =
                api.get(200, plays(user) + "?limit=1").get("next_cursor").asText();

        for (String target : List.of(
                plays(user) + "?cursor=B" + cursor.substring(1),
                plays(user) + "?cursor=" + cursor.substring(0, cursor.length() - 1),
                plays(user) + "?order=asc&cursor=" + cursor,
                plays(UUID.randomUUID()) + "?cursor=" + cursor)) {
            assertThat(api.get(400, target).get("parameter").asText()).isEqualTo("cursor");
        }
    }

    @Test
    void theSummaryCountsStoredPlaysAndKeepsShortOnesOutOfTheTopLists() {
        Instant second = AUGUST.plus(Duration.ofDays(1));
        Play time = new Play(user, new PlayKey(AUGUST, "Time", "Pink Floyd", "Dark Side", 1973, 4)).withLength(413);
        Play deleted = play(second, "Deleted");
        DEPLOYMENT.store(
                time,
                time,
                new Play(user, new PlayKey(second.minusMillis(1), "Time", "Pink Floyd", "Dark Side", 1973, 4))
                        .withLength(413)
                        .withPlayedMs(30_000),
                new Play(user, new PlayKey(second, "Skipped", "Yes", "Fragile", 1971, 1))
                        .withLength(500)
                        .withPlayedMs(29_999),
                new Play(user, new PlayKey(second, "Jingle", "Yes", "", 0, 0)).withLength(29),
                new Play(user, new PlayKey(second, "Demo", "", "Tapes", 0, 0)),
                play(AUGUST.minusMillis(1), "July"),
                deleted,
                new Delete(deleted));

        assertThat(api.get(200, "/v1/users/" + user + "/summary?month=2020-08")).isEqualTo(json("""
                {"month":"2020-08","plays":5,"listening_ms":501999,"tz":"UTC",
                 "skips":2,"performers":1,"albums":2,"tracks":2,"months":[{"month":"2020-08","plays":5}],
                 "hours":[4,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,1],
                 "days":[{"date":"2020-08-01","plays":2},{"date":"2020-08-02","plays":3}],
                 "top_performers":[{"performer":"Pink Floyd","plays":2}],
                 "top_albums":[{"album_title":"Dark Side","album_year":1973,"performer":"Pink Floyd","plays":2},
                               {"album_title":"Tapes","plays":1}],
                 "top_tracks":[{"title":"Time","performer":"Pink Floyd","plays":2},{"title":"Demo","plays":1}]}
                """));
        assertThat(api.get(200, "/v1/users/" + user + "/summary"))
                .isEqualTo(json("""
                {"month":"%s","plays":0,"listening_ms":0,"days":[],"top_performers":[],"top_albums":[],"top_tracks":[],
                 "tz":"UTC","skips":0,"performers":0,"albums":0,"tracks":0,"months":[],"hours":%s}
                """.formatted(YearMonth.now(UTC), Collections.nCopies(24, 0))));
    }

    @Test
    void recentListsAndNowPlayingFollowTheStoredPlays() {
        Instant now = Instant.now().truncatedTo(ChronoUnit.MILLIS);
        Play running = new Play(user, new PlayKey(now, "Echoes", "Pink Floyd", "Meddle", 1971, 6))
                .withLength(1412)
                .withTrackId("42");
        DEPLOYMENT.store(
                running,
                new Play(user, new PlayKey(AUGUST.plusSeconds(1), "Time", "Pink Floyd", "Dark Side", 1973, 4)),
                new Play(user, new PlayKey(AUGUST, "Roundabout", "Yes", "Fragile", 1971, 1)));
        String recent = "/v1/users/" + user + "/recent";

        assertThat(api.get(200, recent + "?of=performers").get("recent").findValuesAsText("title"))
                .containsExactly("Echoes", "Roundabout");
        assertThat(api.get(200, recent + "?of=albums&limit=2").get("recent").findValuesAsText("album_title"))
                .containsExactly("Meddle", "Dark Side");
        assertThat(ApiClient.play(user, api.get(200, recent).get("now_playing").toString()))
                .isEqualTo(running);
        assertThat(api.get(200, "/v1/users/" + user + "/summary?all=true&track_id=42")
                        .get("plays")
                        .asInt())
                .isOne();

        DEPLOYMENT.store(running.withPlayedMs(1000));
        assertThat(api.get(200, recent).has("now_playing")).isFalse();
    }

    private Play play(Instant timestamp, String title) {
        return new Play(user, new PlayKey(timestamp, title, "", "", 0, 0));
    }

    private List<Play> export(String query) {
        return api.get(plays(user) + query, "Accept", ApiClient.NDJSON)
                .body()
                .lines()
                .map(line -> ApiClient.play(null, line))
                .toList();
    }

    private static long readsFor(Runnable requests) {
        LongSupplier reads = () -> StoredRows.requestsToPlayTables(DEPLOYMENT, "coordinator_read_latency");
        long before = reads.getAsLong();
        requests.run();
        return reads.getAsLong() - before;
    }
}
