package playlog.ingest.consume;

import static java.util.stream.Collectors.toSet;

import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.Set;
import playlog.ingest.buffer.BufferBudget;

/**
 * Lets the partitions that are far behind read one at a time. A user's plays share a partition, so a buffer filled from
 * one partition has more rows per user than one filled from all. Partitions that keep up never wait. For the poll thread.
 *
 * @param <P> a partition
 */
final class BacklogRoundRobin<P> {
    static final long FAR_BEHIND = 5_000;

    private static final long TURN_NANOS = BufferBudget.HORIZON.toNanos();

    /** Ends the turn of a partition whose leader has gone. */
    private static final long SILENCE_NANOS = Duration.ofSeconds(1).toNanos();

    private final Set<P> behind = new LinkedHashSet<>();
    private long turnStart;
    private long lastRead;

    boolean anyBehind() {
        return !behind.isEmpty();
    }

    boolean hasTurn(P partition) {
        return !behind.isEmpty() && current().equals(partition);
    }

    /** Notes how many records a partition returned, and how many it has left. */
    void read(P partition, int returned, long lag, long now) {
        if (hasTurn(partition)) {
            lastRead = now;
            // One poll early. Otherwise the next fetch is for idle partitions only, and the next turn waits it out.
            if (lag <= returned) {
                behind.remove(partition);
                beginTurn(now);
            }
        } else if (lag >= FAR_BEHIND) {
            if (behind.isEmpty()) {
                beginTurn(now);
            }
            behind.add(partition);
        }
    }

    /** Those of the owned partitions that must wait for their turn. */
    Set<P> waiting(Set<P> owned, long now) {
        behind.retainAll(owned);
        if (behind.isEmpty()) {
            return Set.of();
        }
        if (now - turnStart > TURN_NANOS || now - lastRead > SILENCE_NANOS) {
            P finished = current();
            behind.remove(finished);
            // It may well be still behind. If so, its next records put it last in the queue.
            beginTurn(now);
        }
        return behind.stream().skip(1).collect(toSet());
    }

    private P current() {
        return behind.iterator().next();
    }

    private void beginTurn(long now) {
        turnStart = now;
        lastRead = now;
    }
}
