package playlog.api.history;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.lifecycle.AfterProperty;
import playlog.api.http.QueryParameters;
import playlog.api.http.ReadBulkheads;
import playlog.cassandra.plays.PlayOrder;
import playlog.model.Play;
import playlog.model.PlayKey;

/** Compares summaries with a model that looks only at each play's local date and time. */
class SummaryTest implements HistoryProviders {
    private static final ObjectMapper JSON = new ObjectMapper();

    private final ScheduledExecutorService executor = Executors.newSingleThreadScheduledExecutor();

    /** A query, and the local dates that it stands for. */
    record Dates(String query, Predicate<LocalDate> holds) {}

    @AfterProperty
    void stop() {
        executor.shutdownNow();
    }

    @Property(seed = "1", tries = 300)
    void aSummaryCountsThePlaysOfItsLocalDates(
            @ForAll("histories") List<Play> stored,
            @ForAll("zones") ZoneId zone,
            @ForAll("dates") Dates dates,
            @ForAll("filters") Map<String, String> filters,
            @ForAll @IntRange(min = 1, max = 12) int top)
            throws IOException {
        var tables = new InMemoryTables(stored);
        if (top % 4 == 0) {
            // More than one read, so that the months are read side by side.
            InMemoryTables.series("2024-02-29T12:00:00Z", 2100, "a").forEach(tables::add);
        }
        List<Play> plays = tables.plays.stream()
                .filter(play -> dates.holds().test(LocalDate.ofInstant(play.timestamp(), zone)))
                .filter(play -> Histories.matches(play, filters))
                .toList();

        JsonNode summary =
                summary(tables, Histories.query("tz=" + zone + "&top=" + top + "&" + dates.query(), filters));

        assertTimes(
                summary,
                plays.stream().map(play -> play.timestamp().atZone(zone)).toList());
        assertThat(summary.get("listening_ms").asLong())
                .isEqualTo(plays.stream().mapToLong(play -> listened(play, 0)).sum());
        List<Play> heard =
                plays.stream().filter(play -> listened(play, 30_000) >= 30_000).toList();
        assertThat(summary.get("skips").asInt()).isEqualTo(plays.size() - heard.size());
        assertTop(
                summary,
                "tracks",
                top,
                heard.stream().map(play -> name(play.key().title(), 0, play.performer())));
        assertTop(
                summary,
                "performers",
                top,
                heard.stream().filter(play -> !play.performer().isEmpty()).map(play -> name("", 0, play.performer())));
        assertTop(
                summary,
                "albums",
                top,
                heard.stream()
                        .filter(play -> !play.albumTitle().isEmpty())
                        .map(play -> name(play.albumTitle(), play.albumYear(), play.performer())));
    }

    @Provide
    Arbitrary<Dates> dates() {
        var months = Arbitraries.integers().between(0, 7).map(YearMonth.of(2023, 9)::plusMonths);
        var days = Arbitraries.of("2023-10-01", "2023-11-05", "2023-11-06", "2024-01-01", "2024-03-10", "2024-04-07")
                .map(LocalDate::parse);
        return Arbitraries.oneOf(
                Arbitraries.just(new Dates("all=true", _ -> true)),
                Arbitraries.of(2023, 2024).map(year -> new Dates("year=" + year, day -> day.getYear() == year)),
                months.map(month ->
                        new Dates("month=" + month, day -> YearMonth.from(day).equals(month))),
                Combinators.combine(days, Arbitraries.of(0, 1, 100))
                        .as((from, length) -> new Dates(
                                "from=" + from + "&to=" + from.plusDays(length),
                                day -> !day.isBefore(from) && day.isBefore(from.plusDays(length)))));
    }

    @Example
    void theDefaultIsTheCurrentMonthInTheZone() {
        Instant now = Instant.parse("2024-12-31T20:00:00Z");
        assertThat(SummaryQuery.requested(Histories.query("", Map.of()), now).month())
                .isEqualTo(YearMonth.of(2024, 12));
        assertThat(SummaryQuery.requested(Histories.query("tz=asia/tokyo", Map.of()), now)
                        .month())
                .isEqualTo(YearMonth.of(2025, 1));
    }

    private JsonNode summary(InMemoryTables tables, QueryParameters query) throws IOException {
        var reader = new SummaryReader(
                new ReadBulkheads(executor, 512),
                tables.reader(PlayOrder.DESC),
                InMemoryTables.USER,
                SummaryQuery.requested(query, InMemoryTables.NOW));
        return JSON.readTree(reader.read().block(Duration.ofSeconds(30)).toString(UTF_8));
    }

    private static void assertTimes(JsonNode summary, List<ZonedDateTime> times) {
        assertThat(summary.get("plays").asInt()).isEqualTo(times.size());
        assertThat(summary.get("days").valueStream().map(day -> day.get("date").asText() + "=" + day.get("plays")))
                .isEqualTo(counts(times.stream().map(time -> time.toLocalDate().toString()))
                        .map(Object::toString)
                        .toList());
        assertThat(summary.get("months")
                        .valueStream()
                        .map(month -> month.get("month").asText() + "=" + month.get("plays")))
                .isEqualTo(
                        counts(times.stream().map(time -> YearMonth.from(time).toString()))
                                .map(Object::toString)
                                .toList());
        assertThat(summary.get("hours").valueStream().map(JsonNode::asLong))
                .isEqualTo(IntStream.range(0, 24)
                        .mapToObj(hour -> times.stream()
                                .filter(time -> time.getHour() == hour)
                                .count())
                        .toList());
    }

    private static void assertTop(JsonNode summary, String kind, int top, Stream<String> names) {
        List<String> ranking = counts(names)
                .sorted(Comparator.comparingLong(count -> -count.getValue()))
                .map(Object::toString)
                .toList();
        assertThat(summary.get(kind).asInt()).isEqualTo(ranking.size());
        assertThat(summary.get("top_" + kind)
                        .valueStream()
                        .map(entry -> name(
                                        entry.has("track_id")
                                                ? PlayKey.titleOf(
                                                        entry.get("track_id").asText())
                                                : entry.path(kind.equals("albums") ? "album_title" : "title")
                                                        .asText(),
                                        entry.path("album_year").asInt(),
                                        entry.path("performer").asText())
                                + "=" + entry.get("plays")))
                .isEqualTo(ranking.stream().limit(top).toList());
    }

    private static Stream<Map.Entry<String, Long>> counts(Stream<String> values) {
        return values.collect(groupingBy(value -> value, TreeMap::new, counting())).entrySet().stream();
    }

    private static String name(String title, int year, String performer) {
        return title + "/" + year + "/" + performer;
    }

    private static long listened(Play play, int unknown) {
        if (play.playedMs() != null) {
            return play.playedMs();
        }
        return play.length() == null ? unknown : play.length() * 1000L;
    }
}
