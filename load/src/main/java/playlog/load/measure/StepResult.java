package playlog.load.measure;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import playlog.load.drive.OpenLoopPacer;
import playlog.load.workload.Workload;

/**
 * The measurements from publishing one workload.
 *
 * @param rate the target, or {@link OpenLoopPacer#UNPACED}
 * @param allStored from the start until the last play was readable, or null if the run ended before that
 * @param neverSeen sampled plays that the API never returned
 */
public record StepResult(
        Workload workload,
        long rate,
        long published,
        Duration publishing,
        @Nullable Duration allStored,
        Percentiles freshness,
        int neverSeen,
        Percentiles profileReads,
        Percentiles historyReads,
        long readErrors) {

    /** A run that keeps up still ends later than planned, by its last commit and by jitter in proportion to its length. */
    private static final double GRACE_SECONDS = 1;

    private static final double GRACE_FACTOR = 1.1;

    public double perSecond(Duration taken) {
        return published * 1e9 / Math.max(1, taken.toNanos());
    }

    /** Whether the plays took clearly longer than the target rate allows. */
    boolean fellBehind(Duration taken) {
        return rate != OpenLoopPacer.UNPACED
                && taken.toMillis() / 1000.0 > GRACE_FACTOR * published / rate + GRACE_SECONDS;
    }

    boolean meetsFreshness(Duration bound) {
        return allStored != null && freshness.p99() <= bound.toMillis();
    }

    /** The distributions that have samples, by name. */
    public Map<String, Percentiles> latencies() {
        Map<String, Percentiles> latencies = new LinkedHashMap<>();
        latencies.put("Publish to readable", freshness);
        latencies.put("Profile reads", profileReads);
        latencies.put("History reads", historyReads);
        latencies.values().removeIf(latency -> latency.samples() == 0);
        return latencies;
    }
}
