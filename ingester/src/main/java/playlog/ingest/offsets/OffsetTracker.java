package playlog.ingest.offsets;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Tracks which records of one partition are finished, though they finish in any order. One thread adds fetches and reads
 * checkpoints; any thread finishes records.
 *
 * @param <C> a checkpoint: a place to resume from
 */
final class OffsetTracker<C> {
    private record Entry<C>(PendingFetch fetch, C checkpoint) {}

    private List<Entry<C>> open = new ArrayList<>();
    private C finished;

    OffsetTracker(C start) {
        finished = start;
    }

    /** Adds the next fetch in offset order, with the checkpoint that lies just after it. */
    void add(PendingFetch pendingFetch, C checkpoint) {
        open.add(new Entry<>(pendingFetch, checkpoint));
    }

    /** The furthest checkpoint with nothing unfinished before it. */
    C checkpoint() {
        List<Entry<C>> kept = new ArrayList<>();
        for (Entry<C> entry : open) {
            if (!entry.fetch().isFinished()) {
                kept.add(entry);
            } else if (kept.isEmpty()) {
                finished = entry.checkpoint();
            } else if (kept.getLast().fetch().isFinished()) {
                // Merging neighbours keeps the tracker small for however long one record stays stuck.
                kept.set(kept.size() - 1, entry);
            } else {
                kept.add(entry);
            }
        }
        open = kept;
        return finished;
    }

    /** The first fetch past the last {@link #checkpoint()}, if there is one. */
    @Nullable
    PendingFetch oldestOpen() {
        return open.isEmpty() ? null : open.getFirst().fetch();
    }

    int size() {
        return open.size();
    }

    void abandon() {
        open.forEach(entry -> entry.fetch().abandon());
    }
}
