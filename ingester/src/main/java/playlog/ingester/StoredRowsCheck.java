package playlog.ingester;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Decides how far each partition may be committed. Cassandra can lose what it acknowledged, and the partition is then
 * read again. For the poll thread.
 */
final class StoredRowsCheck {
    private static final Logger LOG = LoggerFactory.getLogger(StoredRowsCheck.class);

    /** What Cassandra is asked. */
    interface Storage {
        /** See {@link MonthIndexCheck#isIntact}. */
        CompletableFuture<Boolean> isIndexIntact();

        NodeStarts nodeStarts();

        void forgetIndexedMonths();
    }

    private record Pending(Map<Claim, Checkpoint> finished, CompletableFuture<Boolean> intact) {}

    private final Claims claims;
    private final Storage storage;
    private NodeStarts nodes;
    private @Nullable Pending pending;

    StoredRowsCheck(Claims claims, Storage storage) {
        this.claims = claims;
        this.storage = storage;
        nodes = storage.nodeStarts();
    }

    long newestNodeStart() {
        return nodes.newest();
    }

    boolean isPending() {
        return pending != null;
    }

    /** Starts a check of the records that have finished since the last, unless one is under way. */
    void begin() {
        Map<Claim, Checkpoint> finished = new HashMap<>();
        for (Claim claim : claims.all()) {
            Checkpoint checkpoint = claim.finished();
            if (!checkpoint.equals(claim.sync().commit().stored())) {
                finished.put(claim, checkpoint);
            }
        }
        if (pending == null && !finished.isEmpty()) {
            pending = new Pending(finished, storage.isIndexIntact());
        }
    }

    /** Acts on the check under way if it ends in time, and says whether it did. */
    boolean end(Duration wait) {
        Pending check = pending;
        if (check == null || !endsWithin(check.intact(), wait)) {
            return false;
        }
        pending = null;
        if (check.intact().join()) {
            check.finished().forEach((claim, checkpoint) -> claim.sync().stored(checkpoint, nodes));
        } else {
            LOG.warn(
                    "months_by_user has lost rows, as after a TRUNCATE or a restore. Writing the uncommitted records again.");
            List.copyOf(claims.all())
                    .forEach(claim -> claims.rewind(claim, claim.sync().commit()));
        }
        return true;
    }

    /** Replays what a restart of Cassandra may have lost, and otherwise notes what it has synced by now. */
    void followNodes() {
        NodeStarts latest = storage.nodeStarts();
        if (latest.equals(nodes)) {
            return;
        }
        if (latest.mayHaveLostWritesSince(nodes.newest())) {
            storage.forgetIndexedMonths();
        }
        nodes = latest;
        long replayed = 0;
        for (Claim claim : List.copyOf(claims.all())) {
            if (claim.sync().needsReplay(latest)) {
                Checkpoint synced = claim.sync().commit().synced();
                replayed += claim.finished().offset() - synced.offset();
                claims.rewind(claim, new Commit(synced, latest.newest()));
            } else {
                claim.sync().advance(latest, System.nanoTime());
            }
        }
        if (replayed > 0) {
            LOG.info(
                    "Cassandra has restarted. Writing again the last {} records, which it may not have synced.",
                    replayed);
        }
    }

    private static boolean endsWithin(CompletableFuture<?> check, Duration wait) {
        if (!check.isDone() && !wait.isZero()) {
            check.handle((result, failure) -> true)
                    .completeOnTimeout(false, wait.toNanos(), NANOSECONDS)
                    .join();
        }
        return check.isDone();
    }
}
