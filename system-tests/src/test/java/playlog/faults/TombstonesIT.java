package playlog.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static playlog.fixture.ApiClient.NDJSON;
import static playlog.fixture.ApiClient.plays;

import com.datastax.oss.driver.api.core.servererrors.ReadFailureException;
import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import playlog.app.local.LocalCassandra;
import playlog.app.local.Ports;
import playlog.cassandra.schema.Schema;
import playlog.fixture.ApiClient;
import playlog.fixture.Deployment;
import playlog.fixture.ScratchFolders;
import playlog.fixture.TestServers;
import playlog.model.Play;
import playlog.model.PlayKey;

/** Every list, on a node that refuses a read at a few tombstones, with the tombstones along each column of the key. */
@FaultTest
class TombstonesIT {
    private static final int THRESHOLD = 10;
    private static final int ROWS = 100;
    private static final Instant NOON = Instant.parse("2020-09-15T12:00:00Z");
    private static final List<Integer> LIMITS = List.of(1, 3, 1000);

    /** In the order of their UTF-8, with the ends of ASCII, of Unicode and of the gap that surrogates leave. */
    private static final List<String> LETTERS =
            List.of("\0", "a", "\u007f", "\u0080", "é", "\ud7ff", "\ue000", "\uffff", "🎵", "\udbff\udfff");

    private static LocalCassandra cassandra;
    private static Deployment deployment;
    private static ApiClient api;

    @BeforeAll
    static void start() {
        cassandra = new LocalCassandra(
                ScratchFolders.folder("cassandra"),
                Ports.free(),
                Map.of(
                        "tombstone_failure_threshold",
                        THRESHOLD,
                        "tombstone_warn_threshold",
                        THRESHOLD,
                        "commitlog_sync",
                        "periodic",
                        "commitlog_sync_period",
                        "10s"));
        TestServers.start(cassandra);
        deployment = new Deployment(new TestServers("unused", cassandra.address()));
        Schema.statements(deployment.database().keyspace(), Map.of("datacenter1", 1))
                .forEach(deployment::cql);
        api = new ApiClient(deployment.api());
    }

    @AfterAll
    static void stop() {
        deployment.close();
        cassandra.process().destroyForcibly();
    }

    /** Each gives plays in ascending order of their keys. */
    static Stream<Named<IntFunction<Play>>> histories() {
        return Stream.of(
                Named.of("over three months", n -> play(NOON.plusSeconds(n * 60_000L), "A", 1, 1, "T", "P")),
                Named.of("a millisecond apart", n -> play(NOON.plusMillis(n), "A", 1, 1, "T", "P")),
                Named.of("by album", n -> play(NOON, n == 0 ? "" : text(n), 1, 1, "T", "P")),
                Named.of("by year", n -> play(NOON, "A", 1900 + n, 1, "T", "P")),
                Named.of("by number", n -> play(NOON, "", 0, Integer.MAX_VALUE - (ROWS - 1) + n, "T", "P")),
                Named.of("by title", n -> play(NOON, "", 0, 0, "Track %03d".formatted(n), "")),
                Named.of("by performer", n -> play(NOON, "A", 1, 1, "T", "p".repeat(n))),
                Named.of("in ties", n -> play(NOON.plusMillis(n / 40), "A", n % 40 / 20, 0, text(n), "P")));
    }

    @ParameterizedTest
    @MethodSource("histories")
    void pagesExportsAndSummariesHoldThePlaysThatRemain(IntFunction<Play> shape) {
        UUID user = UUID.randomUUID();
        List<Play> remaining = new ArrayList<>();
        for (int n = ROWS - 1; n >= 0; n--) {
            Play play = withUser(shape.apply(n), user);
            store(play, remains(n));
            if (remains(n)) {
                remaining.add(play);
            }
        }
        assertRefused("tracks_by_user WHERE id = ? AND month = '2020-09-01'", user);

        for (int limit : LIMITS) {
            assertThat(api.history(user, "", limit)).isEqualTo(remaining);
        }
        assertThat(api.history(user, "order=asc", 3)).isEqualTo(remaining.reversed());
        assertThat(api.get(plays(user), "Accept", NDJSON).body().lines().map(line -> ApiClient.play(null, line)))
                .isEqualTo(remaining);
        Instant from = shape.apply(2).timestamp();
        Instant to = shape.apply(ROWS - 5).timestamp().plusMillis(1);
        List<Play> within = remaining.stream()
                .filter(play ->
                        !play.timestamp().isBefore(from) && play.timestamp().isBefore(to))
                .toList();
        assertThat(api.history(user, "from=" + from + "&to=" + to, 2)).isEqualTo(within);
        assertThat(api.history(user, "order=asc&from=" + from + "&to=" + to, 1000))
                .isEqualTo(within.reversed());
        assertThat(api.get(200, "/v1/users/" + user + "/summary?month=2020-09")
                        .get("plays")
                        .asLong())
                .isEqualTo(remaining.stream()
                        .filter(play -> play.bucket().month().getMonthValue() == 9)
                        .count());
    }

    @Test
    void aPlayThatArrivesAmongKnownTombstonesIsFound() {
        UUID user = UUID.randomUUID();
        IntFunction<Play> second = n -> withUser(play(NOON.plusSeconds(n), "", 0, 0, "T", ""), user);
        IntStream.range(0, ROWS).forEach(n -> store(second.apply(n), false));
        assertThat(api.history(user, "", 50)).isEmpty();

        store(second.apply(40), true);

        assertThat(api.history(user, "", 50)).containsExactly(second.apply(40));
    }

    @Test
    void theMonthsBehindExpiredOnesAreFound() {
        UUID user = UUID.randomUUID();
        Play old = withUser(play(Play.EARLIEST, "", 0, 0, "T", ""), user);
        store(old, true);
        for (int n = 1; n < ROWS; n++) {
            delete("months_by_user", "id, month", user, LocalDate.of(2000, 1, 1).plusMonths(n));
        }
        assertRefused("months_by_user WHERE id = ?", user);

        assertThat(api.history(user, "", 50)).containsExactly(old);
        assertThat(api.history(user, "order=asc", 50)).containsExactly(old);
    }

    @Test
    void albumsThatRemainAreListedByPerformerAndGenre() {
        for (int years : List.of(1, 4, ROWS)) {
            String name = "Of" + years;
            List<String> remaining = new ArrayList<>();
            for (int n = 0; n < ROWS; n++) {
                int year = 2000 - n * years / ROWS;
                if (remains(n)) {
                    insert("albums_by_genre", "genre, year, title, performer", name, year, text(n), name);
                    insert("albums_by_performer", "genre, year, title, performer", name, year, text(n), name);
                    remaining.add(text(n));
                } else {
                    delete("albums_by_genre", "genre, year, title", name, year, text(n));
                    delete("albums_by_performer", "performer, year, title", name, year, text(n));
                }
            }
            assertRefused("albums_by_genre WHERE genre = ?", name);

            assertListed("/v1/albums?genre=" + name, "albums", "title", remaining);
            assertListed("/v1/albums?performer=" + name, "albums", "title", remaining);
        }
    }

    @Test
    void tracksThatRemainAreListedByTitle() {
        List<String> remaining = new ArrayList<>();
        for (int n = 0; n < ROWS; n++) {
            Object[] key = {"Intro", 2000 - n / 70, text(n < 30 ? n : 30), n};
            if (remains(n)) {
                insert("tracks_by_title", "title, album_year, album_title, number", key);
                remaining.add(Integer.toString(n));
            } else {
                delete("tracks_by_title", "title, album_year, album_title, number", key);
            }
        }
        assertRefused("tracks_by_title WHERE title = 'Intro'");

        assertListed("/v1/tracks?title=Intro", "tracks", "number", remaining);
    }

    /** Nothing is deleted from these two tables, but each absent genre or length is a tombstone. */
    @Test
    void entriesWithAbsentValuesAreListed() {
        List<String> numbers = new ArrayList<>();
        for (int n = 0; n < 3 * THRESHOLD; n++) {
            insert("albums_by_title", "title, year, performer, genre", "Live", 2000 - n, "" + n, null);
            insert("tracks_by_album", "album_title, album_year, number, title, length", "Live", 1, n, "" + n, null);
            numbers.add("" + n);
        }
        assertRefused("albums_by_title WHERE title = 'Live'");
        assertRefused("tracks_by_album WHERE album_title = 'Live' AND album_year = 1");

        assertListed("/v1/albums?title=Live", "albums", "performer", numbers);
        assertListed("/v1/tracks?album_title=Live&album_year=1", "tracks", "title", numbers);
    }

    /** Both ends, and a few between long runs of deleted rows. */
    private static boolean remains(int n) {
        return n % 33 == 0 || n == 34 || n == 35;
    }

    /** Texts in ascending order. */
    private static String text(int n) {
        return "x" + LETTERS.get(n / LETTERS.size()) + LETTERS.get(n % LETTERS.size()) + "x";
    }

    private static Play play(Instant time, String album, int year, int number, String title, String performer) {
        return new Play(null, new PlayKey(time, title, performer, album, year, number));
    }

    private static Play withUser(Play p, UUID user) {
        return new Play(
                user, new PlayKey(p.timestamp(), p.title(), p.performer(), p.albumTitle(), p.albumYear(), p.number()));
    }

    private static void store(Play p, boolean remains) {
        LocalDate month = p.bucket().month().atDay(1);
        String columns = "id, month, timestamp, album_title, album_year, number, title, performer";
        Object[] key = {
            p.userId(), month, p.timestamp(), p.albumTitle(), p.albumYear(), p.number(), p.title(), p.performer()
        };
        insert("months_by_user", "id, month", p.userId(), month);
        if (remains) {
            insert("tracks_by_user", columns, key);
        } else {
            delete("tracks_by_user", columns, key);
        }
    }

    private static void insert(String table, String columns, Object... values) {
        String marks = String.join(", ", Collections.nCopies(values.length, "?"));
        deployment.cql("INSERT INTO $keyspace.%s (%s) VALUES (%s)".formatted(table, columns, marks), values);
    }

    private static void delete(String table, String columns, Object... key) {
        deployment.cql("DELETE FROM $keyspace.%s WHERE %s = ?".formatted(table, columns.replace(",", " = ? AND")), key);
    }

    private static void assertRefused(String partition, Object... key) {
        assertThatThrownBy(() -> deployment.cql("SELECT * FROM $keyspace." + partition, key))
                .isInstanceOf(ReadFailureException.class);
    }

    private static void assertListed(String target, String key, String field, List<String> expected) {
        for (int limit : LIMITS) {
            assertThat(api.all(target, key, limit))
                    .map(item -> item.get(field))
                    .map(JsonNode::asText)
                    .isEqualTo(expected);
        }
    }
}
