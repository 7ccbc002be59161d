package playlog.load.drive;

/** Finds the highest rate that passes: doubles the rate until one fails, then bisects. */
public final class RateSearch {
    private static final int PRECISION_PERCENT = 10;
    private static final int MIN_GAP = 10;

    private RateSearch() {}

    public interface Trial {
        boolean passes(long rate) throws InterruptedException;
    }

    /** Returns 0 if no rate passes. */
    public static long highest(long firstRate, Trial trial) throws InterruptedException {
        long passed = 0;
        long failed = firstRate;
        while (trial.passes(failed)) {
            passed = failed;
            failed *= 2;
        }
        while (failed - passed > Math.max(MIN_GAP, passed * PRECISION_PERCENT / 100)) {
            long rate = (passed + failed) / 2;
            if (trial.passes(rate)) {
                passed = rate;
            } else {
                failed = rate;
            }
        }
        return passed;
    }
}
