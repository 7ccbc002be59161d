package playlog.ingester;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;

/** Entries that are written in order, one batch at a time. A lane that is stuck holds up no other. */
final class SerialLane<T> {
    private static final int BATCH_SIZE = 1_000;

    private final Queue<Entry<T>> waiting = new ArrayDeque<>();
    private boolean busy;

    void addAll(List<Entry<T>> entries) {
        waiting.addAll(entries);
    }

    boolean isReady() {
        return !busy && !waiting.isEmpty();
    }

    List<Entry<T>> take() {
        busy = true;
        List<Entry<T>> batch = new ArrayList<>();
        while (batch.size() < BATCH_SIZE && !waiting.isEmpty()) {
            batch.add(waiting.remove());
        }
        return batch;
    }

    void finished() {
        busy = false;
    }
}
