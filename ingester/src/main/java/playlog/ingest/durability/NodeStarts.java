package playlog.ingest.durability;

import java.time.Duration;
import java.util.Collections;
import java.util.List;

/**
 * When the Cassandra nodes last started, as one round of asking found. Each start is the node's gossip generation: seconds
 * since 1970, and always higher than its last.
 *
 * @param askedAt when the round began, by {@link System#nanoTime}
 * @param newest the latest start that was ever seen
 * @param firstToLose writes that were not synced before this start may be gone. With one replica it is the latest start,
 *     and with more the earliest, since a write then survives unless the nodes go down together.
 * @param complete whether enough nodes answered to rule out a later {@code firstToLose}
 * @param syncWindow a node that runs this long after it acknowledged a write has it on disk. Zero if it syncs first.
 */
public record NodeStarts(long askedAt, long newest, long firstToLose, boolean complete, Duration syncWindow) {
    public static final NodeStarts UNKNOWN = new NodeStarts(0, 0, 0, false, Duration.ZERO);

    /** The next round. The starts are of the nodes that answered, of which there must be one. */
    public NodeStarts next(long nextAskedAt, List<Long> starts, int nodes, boolean oneReplica) {
        long latest = Math.max(newest, Collections.max(starts));
        return oneReplica
                ? new NodeStarts(nextAskedAt, latest, latest, starts.size() == nodes, syncWindow)
                : new NodeStarts(nextAskedAt, latest, Collections.min(starts), true, syncWindow);
    }

    public NodeStarts withSyncWindow(Duration window) {
        return new NodeStarts(askedAt, newest, firstToLose, complete, window);
    }

    /** Whether writes may be gone that were made while the given start was the newest. */
    boolean mayHaveLostWritesSince(long newestThen) {
        return firstToLose > newestThen;
    }
}
