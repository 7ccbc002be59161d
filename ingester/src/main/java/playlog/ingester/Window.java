package playlog.ingester;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;

/**
 * A queue in which an item joins the waiting items that share its key. Nothing waits on purpose: groups form only while
 * the writer is busy, and the longer the queue, the larger they grow.
 */
final class Window<K, V> {
    private record Group<K, V>(K key, List<V> items) {}

    private final int batchSize;
    private final Queue<Group<K, V>> queue = new ArrayDeque<>();
    private final Map<K, Group<K, V>> growing = new HashMap<>();

    Window(int batchSize) {
        this.batchSize = batchSize;
    }

    void add(K key, V item) {
        Group<K, V> group = growing.get(key);
        if (group == null) {
            group = new Group<>(key, new ArrayList<>(2));
            growing.put(key, group);
            queue.add(group);
        }
        group.items().add(item);
        if (group.items().size() == batchSize) {
            growing.remove(key);
        }
    }

    boolean isEmpty() {
        return queue.isEmpty();
    }

    /** Removes the oldest groups that fit one batch, and returns their items group by group. */
    List<V> take() {
        List<V> batch = new ArrayList<>();
        while (!queue.isEmpty() && batch.size() + queue.element().items().size() <= batchSize) {
            Group<K, V> group = queue.remove();
            if (group.items().size() < batchSize) {
                growing.remove(group.key());
            }
            batch.addAll(group.items());
        }
        return batch;
    }
}
