package playlog.ingester;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class WindowTest {
    private record Item(int key, int sequence) {}

    @Property(seed = "2", tries = 300)
    void everyItemLeavesOnceAndTheOldestLeadsEachBatch(
            @ForAll @Size(max = 200) List<@IntRange(min = -1, max = 6) Integer> keysOrTakes,
            @ForAll @IntRange(min = 1, max = 12) int batchSize) {
        var window = new Window<Integer, Item>(batchSize);
        var model = new ArrayList<Item>();
        int sequence = 0;

        for (int key : keysOrTakes) {
            if (key >= 0) {
                var item = new Item(key, sequence++);
                window.add(key, item);
                model.add(item);
            } else if (!model.isEmpty()) {
                take(window, model, batchSize);
            }
        }
        while (!model.isEmpty()) {
            take(window, model, batchSize);
        }
        assertThat(window.isEmpty()).isTrue();
    }

    @Example
    void itemsOfOneKeyLeaveTogether() {
        var window = new Window<Character, String>(4);
        Stream.of("a1", "b1", "c1", "a2", "b2", "c2").forEach(item -> window.add(item.charAt(0), item));

        assertThat(window.take()).containsExactly("a1", "a2", "b1", "b2");
        assertThat(window.take()).containsExactly("c1", "c2");
    }

    private static void take(Window<Integer, Item> window, List<Item> model, int batchSize) {
        List<Item> batch = window.take();
        assertThat(batch)
                .hasSizeBetween(1, batchSize)
                .doesNotHaveDuplicates()
                .isSubsetOf(model)
                .startsWith(model.get(0));
        model.removeAll(batch);
    }
}
