package playlog.api.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import playlog.api.history.Grouping.Name;
import playlog.api.history.TopList.Entry;

class TopListTest {
    @Property(seed = "1", tries = 300)
    void theEntriesAreTheFirstTenOfAFullSort(@ForAll @Size(max = 300) List<@IntRange(max = 39) Integer> played) {
        List<Name> names = played.stream()
                .map(n -> new Name("t".repeat(n % 4), n / 4 % 2, "t".repeat(n / 8)))
                .toList();
        var list = new TopList(10);

        names.forEach(list::count);

        assertThat(list.entries())
                .isEqualTo(names.stream()
                        .distinct()
                        .sorted(Comparator.comparingInt((Name name) -> -Collections.frequency(names, name))
                                .thenComparing(Name::title)
                                .thenComparingInt(Name::year)
                                .thenComparing(Name::performer))
                        .map(name -> new Entry(name, Collections.frequency(names, name)))
                        .limit(10)
                        .toList());
    }
}
