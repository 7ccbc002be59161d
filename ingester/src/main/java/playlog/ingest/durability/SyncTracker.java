package playlog.ingest.durability;

import java.util.ArrayDeque;
import java.util.Queue;
import playlog.ingest.offsets.Checkpoint;
import playlog.ingest.offsets.Commit;

/** Keeps one partition's commit, and moves its synced checkpoint up as the Cassandra nodes are seen to outlive writes. */
public final class SyncTracker {
    private record Stored(Checkpoint checkpoint, long byNanos) {}

    private final Queue<Stored> unsynced = new ArrayDeque<>();
    private Commit commit;

    public SyncTracker(Commit start) {
        commit = start;
    }

    public Commit commit() {
        return commit;
    }

    void stored(Checkpoint checkpoint, NodeStarts nodes) {
        boolean synced = nodes.syncWindow().isZero() && !needsReplay(nodes);
        if (synced) {
            unsynced.clear();
        }
        commit = new Commit(checkpoint, synced ? checkpoint : commit.synced(), commit.nodeStart());
    }

    boolean needsReplay(NodeStarts nodes) {
        return nodes.mayHaveLostWritesSince(commit.nodeStart());
    }

    /** Only for nodes that {@linkplain #needsReplay need no replay}. */
    void advance(NodeStarts nodes, long nowNanos) {
        if (!nodes.complete()) {
            return;
        }
        unsynced.add(new Stored(commit.stored(), nowNanos));
        Checkpoint synced = commit.synced();
        while (!unsynced.isEmpty()
                && nodes.askedAt() - unsynced.element().byNanos()
                        >= nodes.syncWindow().toNanos()) {
            synced = unsynced.remove().checkpoint();
        }
        commit = new Commit(commit.stored(), synced, nodes.newest());
    }
}
