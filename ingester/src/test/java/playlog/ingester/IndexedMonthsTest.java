package playlog.ingester;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.YearMonth;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import playlog.event.MonthBucket;
import playlog.event.Play;
import playlog.store.PlayRow;

class IndexedMonthsTest {

    @Property(seed = "8", tries = 200)
    void neverClaimsAMonthItWasNotGiven(@ForAll List<@IntRange(max = 47) Integer> added) {
        var cache = new IndexedMonths(120);

        for (int number : added) {
            cache.add(partition(number), cache.generation());
            assertThat(cache.contains(partition(number))).isTrue();
        }

        assertThat(IntStream.range(0, 48)
                        .filter(number -> cache.contains(partition(number)))
                        .boxed()
                        .toList())
                .allMatch(added::contains);
        cache.forget();
        assertThat(added).noneMatch(number -> cache.contains(partition(number)));
    }

    @Example
    void takesNoEntryThatWasSentBeforeItWasForgotten() {
        var cache = new IndexedMonths(120);
        int generation = cache.generation();

        cache.forget();
        cache.add(partition(1), generation);

        assertThat(cache.contains(partition(1))).isFalse();
    }

    private static PlayRow.Partition partition(int number) {
        Instant time = MonthBucket.startOf(YearMonth.of(2020, 1 + number % 12));
        return PlayRow.of(
                        new Play(new UUID(number / 24, number / 12 % 2), time, "X", "", "", 0, 0, null, null), false, 1)
                .partition();
    }
}
