package playlog.ingester;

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
 */
record NodeStarts(long askedAt, long newest, long firstToLose, boolean complete) {
    /** The starts are of the nodes that answered, of which there must be one. */
    static NodeStarts of(long askedAt, List<Long> starts, int nodes, boolean oneReplica, long newestBefore) {
        long newest = Math.max(newestBefore, Collections.max(starts));
        return oneReplica
                ? new NodeStarts(askedAt, newest, newest, starts.size() == nodes)
                : new NodeStarts(askedAt, newest, Collections.min(starts), true);
    }

    /** Whether writes may be gone that were made while the given start was the newest. */
    boolean mayHaveLostWritesSince(long newestThen) {
        return firstToLose > newestThen;
    }
}
