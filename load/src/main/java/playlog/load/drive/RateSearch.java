package playlog.load.drive;

/** The search for the highest rate that holds: double until one fails, then halve the gap. */
public final class RateSearch {
    private static final int PRECISION_PERCENT = 10;
    private static final int FINEST_GAP = 10;

    private RateSearch() {}

    public interface Trial {
        boolean holds(long rate) throws InterruptedException;
    }

    /** Returns 0 if no rate holds. */
    public static long highest(long firstRate, Trial trial) throws InterruptedException {
        long held = 0;
        long failed = firstRate;
        while (trial.holds(failed)) {
            held = failed;
            failed *= 2;
        }
        while (failed - held > Math.max(FINEST_GAP, held * PRECISION_PERCENT / 100)) {
            long rate = (held + failed) / 2;
            if (trial.holds(rate)) {
                held = rate;
            } else {
                failed = rate;
            }
        }
        return held;
    }
}
