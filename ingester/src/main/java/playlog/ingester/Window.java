package playlog.ingester;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;

/** Items waiting in groups, one growing group for each key. A group that reaches the batch size is set aside as full. */
final class Window<K, V> {
    private final int batchSize;
    private final Map<K, List<V>> growing = new LinkedHashMap<>();
    private final Queue<List<V>> full = new ArrayDeque<>();

    Window(int batchSize) {
        this.batchSize = batchSize;
    }

    void add(K key, V item) {
        List<V> group = growing.computeIfAbsent(key, absent -> new ArrayList<>(2));
        group.add(item);
        if (group.size() == batchSize) {
            growing.remove(key);
            full.add(group);
        }
    }

    int fullGroups() {
        return full.size();
    }

    boolean hasGrowing() {
        return !growing.isEmpty();
    }

    List<V> takeFull() {
        return full.remove();
    }

    /** Removes the oldest growing groups that fit one batch, and returns their items group by group. */
    List<V> takeOldest() {
        List<V> batch = new ArrayList<>();
        for (Iterator<List<V>> groups = growing.values().iterator(); groups.hasNext(); groups.remove()) {
            List<V> group = groups.next();
            if (batch.size() + group.size() > batchSize) {
                break;
            }
            batch.addAll(group);
        }
        return batch;
    }
}
