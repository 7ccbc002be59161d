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

    /** A negative step takes a batch; any other adds an item with that key. */
    @Property(seed = "2", tries = 300)
    void everyItemLeavesOnceAndNoneIsOvertakenForGood(
            @ForAll @Size(max = 200) List<@IntRange(min = -1, max = 6) Integer> steps,
            @ForAll @IntRange(min = 1, max = 12) int batchSize) {
        var window = new Window<Integer, Item>(batchSize);
        var model = new ArrayList<Item>();
        int sequence = 0;

        for (int key : steps) {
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
        assertThat(window.hasGrowing()).isFalse();
        assertThat(window.fullGroups()).isZero();
    }

    @Example
    void itemsOfOneKeyLeaveTogether() {
        var window = new Window<Character, String>(4);
        Stream.of("a1", "b1", "c1", "a2", "b2", "c2").forEach(item -> window.add(item.charAt(0), item));

        assertThat(window.takeOldest()).containsExactly("a1", "a2", "b1", "b2");
        assertThat(window.takeOldest()).containsExactly("c1", "c2");
    }

    private static void take(Window<Integer, Item> window, List<Item> model, int batchSize) {
        boolean full = window.fullGroups() > 0;
        List<Item> batch = full ? window.takeFull() : window.takeOldest();
        assertThat(batch)
                .hasSizeBetween(full ? batchSize : 1, batchSize)
                .doesNotHaveDuplicates()
                .isSubsetOf(model);
        assertThat(batch)
                .startsWith(model.stream()
                        .filter(item -> !full || item.key() == batch.get(0).key())
                        .findFirst()
                        .orElseThrow());
        model.removeAll(batch);
    }
}
