package playlog.api;

import java.time.Duration;
import java.util.concurrent.ScheduledExecutorService;

/**
 * Separate gates for small and large reads, so that exports and summaries never hold up an ordinary page. A play takes
 * up to 12 KiB of heap, and these widths keep the worst case within half of 256 MiB.
 */
record Gates(Gate small, Gate large) {
    private static final int SMALL_ROWS = 100;
    private static final Duration PATIENCE = Duration.ofSeconds(2);

    Gates(ScheduledExecutorService executor) {
        this(new Gate(64, PATIENCE, executor), new Gate(4, PATIENCE, executor));
    }

    Gate forRows(int rows) {
        return rows <= SMALL_ROWS ? small : large;
    }
}
