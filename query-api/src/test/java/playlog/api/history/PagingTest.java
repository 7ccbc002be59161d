package playlog.api.history;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.ZoneOffset.UTC;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static playlog.api.history.InMemoryTables.ALL_TIME;
import static playlog.api.history.InMemoryTables.play;
import static playlog.api.history.InMemoryTables.series;
import static playlog.api.history.Pages.all;
import static playlog.api.history.Pages.export;
import static playlog.api.history.Pages.next;
import static playlog.api.history.Pages.page;
import static playlog.api.history.Pages.pagedList;
import static playlog.api.history.Pages.pages;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntSupplier;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import playlog.api.history.Pages.Page;
import playlog.api.paging.ChunkedBody;
import playlog.api.paging.PageBody;
import playlog.cassandra.plays.PlayOrder;
import playlog.cassandra.select.PageKey;
import playlog.format.json.JsonEventWriter;
import playlog.model.Play;
import playlog.model.PlayKey;

class PagingTest {
    private static final String LONGEST = "\u0001".repeat(2048);

    @Property(seed = "1", tries = 300)
    void followingCursorsYieldsEachPlayOfTheRangeOnce(
            @ForAll("histories") List<Play> stored,
            @ForAll("instants") Instant one,
            @ForAll("instants") Instant other,
            @ForAll boolean everything,
            @ForAll PlayOrder order,
            @ForAll @IntRange(min = 1, max = 30) int limit) {
        var tables = new InMemoryTables(stored);
        var range = everything ? ALL_TIME : new TimeRange(one, other);
        List<Play> expected = tables.inOrder(order).stream()
                .filter(play -> !play.timestamp().isBefore(range.from())
                        && play.timestamp().isBefore(range.to()))
                .toList();

        // The second time, the user may be known as dormant.
        for (int time = 0; time < 2; time++) {
            List<Page> pages = pages(pagedList(tables, range, order, null), limit);
            assertThat(pages.stream().flatMap(page -> page.plays().stream())).containsExactlyElementsOf(expected);
            assertThat(pages).hasSize(Math.max(1, (expected.size() + limit - 1) / limit));
        }
    }

    @Property(seed = "2", tries = 200)
    void changesBetweenPagesNeitherRepeatNorHideOtherPlays(
            @ForAll("histories") List<Play> stored,
            @ForAll("histories") List<Play> late,
            @ForAll PlayOrder order,
            @ForAll @IntRange(min = 1, max = 5) int limit) {
        var tables = new InMemoryTables(stored);
        List<Play> expected = List.copyOf(tables.plays);
        Iterator<Play> arrivals = late.stream()
                .filter(play -> !expected.contains(play))
                .distinct()
                .iterator();
        List<Play> seen = new ArrayList<>();
        PageKey next = null;
        do {
            Page page = page(pagedList(tables, ALL_TIME, order, null), next, limit);
            seen.addAll(page.plays());
            next = page.next();
            page.plays().forEach(tables.plays::remove);
            if (arrivals.hasNext()) {
                tables.add(arrivals.next());
            }
        } while (next != null);

        assertThat(seen).doesNotHaveDuplicates().containsAll(expected);
    }

    @Example
    void aPageThatOneMonthFillsCostsOneRead() {
        var tables = new InMemoryTables(series("2024-05-01T00:00:00Z", 2001, "Time"));

        Page first = page(tables, ALL_TIME, null, 1000);
        assertThat(tables.takeReads()).isOne();
        assertThat(page(tables, ALL_TIME, first.next(), 1000).plays()).hasSize(1000);
        assertThat(tables.takeReads()).isOne();
    }

    @Example
    void aDormantUserStartsAtTheIndexUntilTheyPlayAgain() {
        var tables = new InMemoryTables(series("2009-05-01T00:00:00Z", 10, "Time"));
        IntSupplier cost = () -> {
            assertThat(page(tables, ALL_TIME, null, 1).plays()).containsExactly(tables.plays.first());
            return tables.takeReads();
        };

        assertThat(List.of(cost.getAsInt(), cost.getAsInt())).containsExactly(3, 2);
        series("2024-05-01T00:00:00Z", 10, "Money").forEach(tables::add);
        assertThat(List.of(cost.getAsInt(), cost.getAsInt())).containsExactly(2, 1);
    }

    @Example
    void aPlayDatedAheadIntoNextMonthIsFound() {
        List<Play> early = series("2024-06-01T00:10:00Z", 1, "Time");
        var tables = new InMemoryTables(Instant.parse("2024-05-31T23:30:00Z"), early);

        assertThat(page(tables, ALL_TIME, null, 50).plays()).isEqualTo(early);
    }

    @Example
    void aPageOfLongTextsComesWholeInBoundedChunks() {
        var tables = new InMemoryTables(series("2024-05-01T00:00:00Z", 150, LONGEST));

        assertThat(all(new PageBody<>(pagedList(tables, ALL_TIME, PlayOrder.DESC, null), null, 100)))
                .hasSizeGreaterThan(3)
                .allSatisfy(chunk -> assertThat(chunk.length()).isLessThan(ChunkedBody.CHUNK_BYTES + 13_000));
        Page first = page(tables, ALL_TIME, null, 100);
        assertThat(first.plays()).isEqualTo(tables.plays.stream().limit(100).toList());
        assertThat(page(tables, ALL_TIME, first.next(), 100).plays()).hasSize(50);
    }

    @Example
    void anExportEndsAtALineEndOnlyWhenItIsComplete() {
        var tables = new InMemoryTables(series("2024-03-31T12:00:00Z", 2500, "Time"));

        List<String> chunks = all(export(tables, null));

        assertThat(chunks).hasSize(3);
        assertThat(chunks.subList(0, 2)).allSatisfy(chunk -> assertThat(chunk).endsWith("\"Time\""));
        assertThat(String.join("", chunks))
                .isEqualTo(tables.plays.stream()
                        .map(play -> new String(JsonEventWriter.toJson(play), UTF_8) + "\n")
                        .collect(joining()));
    }

    @Example
    void aPageStaysValidWhenItsRestIsDeletedMidway() throws IOException {
        var tables = new InMemoryTables(series("2024-05-01T00:00:00Z", 100, LONGEST));
        ChunkedBody<Play> body = new PageBody<>(pagedList(tables, ALL_TIME, PlayOrder.DESC, null), null, 100);

        String first = next(body);
        tables.plays.clear();

        assertThat(new ObjectMapper().readTree(first + next(body)).get("plays")).isNotEmpty();
        assertThat(body.isFinished()).isTrue();
    }

    @Provide
    Arbitrary<Instant> instants() {
        Instant may = Instant.parse("2024-05-01T00:00:00Z");
        var monthsAgo = Arbitraries.oneOf(
                Arbitraries.of(0, 1, 180), Arbitraries.integers().between(0, 40));
        return Combinators.combine(monthsAgo, Arbitraries.of(-1, 0, 1, 86_400_000))
                .as((months, millis) ->
                        may.atOffset(UTC).minusMonths(months).toInstant().plusMillis(millis));
    }

    @Provide
    Arbitrary<List<Play>> histories() {
        var optional = Arbitraries.of("", "a");
        var small = Arbitraries.of(0, 1);
        return Combinators.combine(instants(), Arbitraries.of("a", "é"), optional, optional, small, small)
                .as((time, title, performer, album, year, number) ->
                        new Play(InMemoryTables.USER, new PlayKey(time, title, performer, album, year, number)))
                .list()
                .ofMaxSize(80);
    }
}
