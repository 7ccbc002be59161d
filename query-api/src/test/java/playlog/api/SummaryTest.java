package playlog.api;

import static java.util.concurrent.CompletableFuture.completedStage;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.YearMonth;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import playlog.api.Ranking.Name;
import playlog.api.Ranking.Place;
import playlog.event.MonthBucket;
import playlog.event.Play;

class SummaryTest {
    private static final YearMonth MONTH = YearMonth.of(2020, 9);

    @Property(seed = "1", tries = 300)
    void theLeadersAreTheFirstTenOfAFullSort(@ForAll @Size(max = 300) List<@IntRange(max = 39) Integer> played) {
        List<Name> names = played.stream()
                .map(n -> new Name("t".repeat(n % 4), n / 4 % 2, "t".repeat(n / 8)))
                .toList();
        var ranking = new Ranking();

        names.forEach(ranking::count);

        assertThat(ranking.leaders())
                .isEqualTo(names.stream()
                        .distinct()
                        .sorted(Comparator.comparing((Name name) -> -Collections.frequency(names, name))
                                .thenComparing(Name::title)
                                .thenComparing(Name::year)
                                .thenComparing(Name::performer))
                        .map(name -> new Place(name, Collections.frequency(names, name)))
                        .limit(10)
                        .toList());
    }

    @Example
    void aMonthOfEndlessDifferentTracksIsRefusedAtTheLimit() {
        var titles = new AtomicInteger();
        Listing.Source<Play> endless = (after, count) -> completedStage(
                Stream.generate(() -> Tables.play(MonthBucket.startOf(MONTH), "Track " + titles.incrementAndGet()))
                        .limit(count)
                        .toList());

        assertThatThrownBy(new Summary(MONTH).count(endless, null).toCompletableFuture()::join)
                .hasMessageContaining("more than 250,000 different tracks");
        assertThat(titles).hasValue(Summary.MAX_DISTINCT + Summary.ROWS_PER_READ);
    }
}
