package playlog.ingest.buffer;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import playlog.ingest.decode.PendingRecord;

/** Entries that are written in order, one batch at a time. A lane that is stuck holds up no other. */
final class OrderedLane<T> {
    private static final int BATCH_SIZE = 1_000;

    private final Queue<PendingRecord<T>> waiting = new ArrayDeque<>();
    private boolean busy;

    void addAll(List<PendingRecord<T>> entries) {
        waiting.addAll(entries);
    }

    boolean isReady() {
        return !busy && !waiting.isEmpty();
    }

    List<PendingRecord<T>> take() {
        busy = true;
        List<PendingRecord<T>> batch = new ArrayList<>();
        while (batch.size() < BATCH_SIZE && !waiting.isEmpty()) {
            batch.add(waiting.remove());
        }
        return batch;
    }

    void finished() {
        busy = false;
    }
}
