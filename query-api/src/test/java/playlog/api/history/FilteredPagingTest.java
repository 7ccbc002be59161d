package playlog.api.history;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static playlog.api.history.InMemoryTables.ALL_TIME;
import static playlog.api.history.InMemoryTables.play;
import static playlog.api.history.InMemoryTables.series;
import static playlog.api.history.Pages.all;
import static playlog.api.history.Pages.export;
import static playlog.api.history.Pages.page;
import static playlog.api.history.Pages.pagedList;
import static playlog.api.history.Pages.pages;

import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import playlog.api.history.Pages.Page;
import playlog.api.paging.PageBody;
import playlog.cassandra.plays.PlayOrder;
import playlog.format.json.JsonEventWriter;
import playlog.model.Play;

class FilteredPagingTest implements HistoryProviders {
    @Property(seed = "3", tries = 300)
    void filteredPagesHoldTheMatchingPlaysOfALocalYearOrMonth(
            @ForAll("histories") List<Play> stored,
            @ForAll("zones") ZoneId zone,
            @ForAll("periods") String period,
            @ForAll("filters") Map<String, String> filters,
            @ForAll PlayOrder order,
            @ForAll @IntRange(min = 1, max = 9) int limit) {
        var tables = new InMemoryTables(stored);
        var query = Histories.query("tz=" + zone + (period.contains("-") ? "&month=" : "&year=") + period, filters);

        List<Page> pages =
                pages(pagedList(tables, TimeRange.requested(query), order, PlayFilter.requested(query)), limit);

        assertThat(pages.stream().flatMap(page -> page.plays().stream()))
                .containsExactlyElementsOf(tables.inOrder(order).stream()
                        .filter(play -> play.timestamp().atZone(zone).toString().startsWith(period)
                                && Histories.matches(play, filters))
                        .toList());
        assertThat(pages).allMatch(page -> page.plays().size() <= limit);
    }

    @Example
    void aFilteredPageStopsAfterTenThousandPlaysAndAnExportGoesOn() {
        var tables = new InMemoryTables(series("2024-01-01T00:00:00Z", 2 * PageBody.MAX_SCANNED, "Time"));
        List<Play> rare = List.of(
                InMemoryTables.play(Instant.parse("2024-01-02T00:00:01Z"), "Rare"),
                InMemoryTables.play(Play.EARLIEST, "Rare"));
        rare.forEach(tables::add);
        var filter = new PlayFilter(null, null, "Rare", null);

        assertThat(pages(pagedList(tables, ALL_TIME, PlayOrder.DESC, filter), 50))
                .map(Page::plays)
                .containsExactly(List.of(), rare.subList(0, 1), rare.subList(1, 2));
        assertThat(String.join("", all(export(tables, filter))))
                .isEqualTo(rare.stream()
                        .map(play -> new String(JsonEventWriter.toJson(play), UTF_8) + "\n")
                        .collect(joining()));
    }

    @Provide
    Arbitrary<String> periods() {
        return Arbitraries.of("2023", "2024", "2023-10", "2023-11", "2023-12", "2024-03", "2024-04");
    }
}
