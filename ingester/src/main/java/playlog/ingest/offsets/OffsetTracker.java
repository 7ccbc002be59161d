package playlog.ingest.offsets;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Tracks which records of one partition are finished, though they finish in any order. One thread adds spans and reads
 * checkpoints; any thread finishes records.
 *
 * @param <C> a checkpoint: a place to resume from
 */
final class OffsetTracker<C> {
    private record Line<C>(PendingFetch span, C checkpoint) {}

    private List<Line<C>> open = new ArrayList<>();
    private C finished;

    OffsetTracker(C start) {
        finished = start;
    }

    /** Adds the next span in offset order, with the checkpoint that lies just after it. */
    void add(PendingFetch pendingFetch, C checkpoint) {
        open.add(new Line<>(pendingFetch, checkpoint));
    }

    /** The furthest checkpoint with nothing unfinished before it. */
    C checkpoint() {
        List<Line<C>> kept = new ArrayList<>();
        for (Line<C> line : open) {
            if (!line.span().isFinished()) {
                kept.add(line);
            } else if (kept.isEmpty()) {
                finished = line.checkpoint();
            } else if (kept.get(kept.size() - 1).span().isFinished()) {
                // Merging neighbours keeps the ledger small for however long one record stays stuck.
                kept.set(kept.size() - 1, line);
            } else {
                kept.add(line);
            }
        }
        open = kept;
        return finished;
    }

    /** The first span past the last {@link #checkpoint()}, if there is one. */
    @Nullable
    PendingFetch oldestOpen() {
        return open.isEmpty() ? null : open.get(0).span();
    }

    int size() {
        return open.size();
    }

    void abandon() {
        open.forEach(line -> line.span().abandon());
    }
}
