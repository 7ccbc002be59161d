package playlog.api.history;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import playlog.api.http.JsonBody;
import playlog.format.json.JsonEventWriter;
import playlog.model.Play;

class RecentPlaysTest implements HistoryProviders {
    @Property(seed = "1", tries = 300)
    void eachNameIsListedOnceWithItsLatestPlay(
            @ForAll("histories") List<Play> stored,
            @ForAll Grouping grouping,
            @ForAll @IntRange(min = 1, max = 14) int limit) {
        var tables = new InMemoryTables(stored);
        Set<List<Object>> seen = new HashSet<>();
        List<JsonNode> expected = tables.plays.stream()
                .filter(play -> switch (grouping) {
                    case TRACKS -> seen.add(List.of(play.key().title(), play.performer()));
                    case PERFORMERS -> !play.performer().isEmpty() && seen.add(List.of(play.performer()));
                    case ALBUMS ->
                        !play.albumTitle().isEmpty()
                                && seen.add(List.of(play.albumTitle(), play.albumYear(), play.performer()));
                })
                .limit(limit)
                .map(play -> parse(json -> new JsonEventWriter(json).item(play)))
                .toList();

        assertThat(recent(tables, grouping, limit).get("recent")).containsExactlyElementsOf(expected);
    }

    @Example
    void theLookBackEndsAtAThousandPlays() {
        var tables = new InMemoryTables(InMemoryTables.series("2024-05-01T00:00:00Z", 999, "Time"));
        tables.add(InMemoryTables.play(Instant.parse("2024-04-02T00:00:00Z"), "Just within"));
        tables.add(InMemoryTables.play(Instant.parse("2024-04-01T00:00:00Z"), "Beyond"));

        assertThat(recent(tables, Grouping.TRACKS, 10).findValuesAsText("title"))
                .containsExactly("Time", "Just within");
    }

    @Example
    void onlyTheNewestPlayCanBeRunningAndOnlyUntilItEnds() {
        Play began = InMemoryTables.play(InMemoryTables.NOW.minusSeconds(100), "Time");
        Play earlier = InMemoryTables.play(InMemoryTables.NOW.minusSeconds(101), "Echoes")
                .withLength(1400);
        Function<Play, JsonNode> playing =
                newest -> recent(new InMemoryTables(List.of(earlier, newest)), Grouping.ALBUMS, 1)
                        .get("now_playing");

        assertThat(playing.apply(began.withLength(101)).get("title").asText()).isEqualTo("Time");
        assertThat(playing.apply(began.withLength(100))).isNull();
        assertThat(playing.apply(began.withLength(101).withPlayedMs(5))).isNull();
        assertThat(playing.apply(began)).isNull();
    }

    private static JsonNode recent(InMemoryTables tables, Grouping grouping, int limit) {
        return parse(new RecentPlays(grouping, limit, InMemoryTables.NOW)
                .read(tables.source(TimeRange.ALL), () -> false)
                .toCompletableFuture()
                .join());
    }

    private static JsonNode parse(JsonBody.Content content) {
        try {
            return new ObjectMapper().readTree(JsonBody.object(content).toString(UTF_8));
        } catch (IOException e) {
            throw new AssertionError(e);
        }
    }
}
