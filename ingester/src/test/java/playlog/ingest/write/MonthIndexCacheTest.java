package playlog.ingest.write;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.YearMonth;
import java.util.List;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import playlog.cassandra.plays.EncodedPlay;
import playlog.model.MonthBucket;
import playlog.model.Play;
import playlog.model.PlayKey;

class MonthIndexCacheTest {

    @Property(seed = "8", tries = 200)
    void neverClaimsAMonthItWasNotGiven(@ForAll List<@IntRange(max = 47) Integer> added) {
        var cache = new MonthIndexCache(120);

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
    void knowsNearlyAllOfAMillionListenersInTheDefaultHeap() {
        var cache = MonthIndexCache.forHeap(256 << 20);
        IntFunction<EncodedPlay.Partition> listener = number -> new EncodedPlay.Partition(7, number, 1);
        IntStream.range(0, 1_000_000).forEach(number -> cache.add(listener.apply(number), cache.generation()));

        assertThat(IntStream.range(0, 1_000_000)
                        .mapToObj(listener)
                        .filter(cache::contains)
                        .count())
                .isGreaterThan(990_000);
        assertThat(IntStream.range(1_000_000, 2_000_000).mapToObj(listener).filter(cache::contains))
                .isEmpty();
    }

    @Example
    void takesNoEntryThatWasSentBeforeItWasForgotten() {
        var cache = new MonthIndexCache(120);
        int generation = cache.generation();

        cache.forget();
        cache.add(partition(1), generation);

        assertThat(cache.contains(partition(1))).isFalse();
    }

    private static EncodedPlay.Partition partition(int number) {
        Instant time = MonthBucket.startOf(YearMonth.of(2020, 1 + number % 12));
        return EncodedPlay.of(
                        new Play(new UUID(number / 24, number / 12 % 2), new PlayKey(time, "X", "", "", 0, 0)),
                        false,
                        1)
                .partition();
    }
}
