package playlog.benchmark;

import java.time.Duration;

/** Finds the highest rate that holds p99 freshness within a second for a minute. The two sides' trials alternate. */
final class SustainedBenchmark {

    private static final int FIRST_RATE = 15_000;
    private static final int TRIAL_SECONDS = 8;
    private static final int SECONDS_HELD = 60;
    private static final double RISE = 1.25;
    private static final double FALL = 0.9;
    private static final double P99_MILLIS = 1_000;

    /** In plays a second. The ratio is of Playlog's rate to the sink's. */
    record Result(double ratio, int playlog, int sink) {}

    private final SteadyIngester ingester;
    private int rate = FIRST_RATE;
    private boolean rising = true;
    private boolean found;

    private SustainedBenchmark(SteadyIngester ingester) {
        this.ingester = ingester;
        ingester.traffic().warmUp();
    }

    static Result measure(BenchmarkServers servers, SystemUnderTest playlog, SystemUnderTest sink) {
        try (SteadyIngester sinkIngester = SteadyIngester.start(servers, sink);
                SteadyIngester playlogIngester = SteadyIngester.start(servers, playlog)) {
            var theirs = new SustainedBenchmark(sinkIngester);
            var ours = new SustainedBenchmark(playlogIngester);
            while (!theirs.found || !ours.found) {
                theirs.tryNextRate();
                ours.tryNextRate();
            }
            return new Result((double) ours.rate / theirs.rate, ours.rate, theirs.rate);
        }
    }

    /** The rate rises in short trials until one fails, then falls until it holds for the whole time. */
    private void tryNextRate() {
        if (rising) {
            rising = holds(TRIAL_SECONDS);
            rate = rising ? (int) (rate * RISE) : rate;
        } else if (!found) {
            rate = (int) (rate * FALL);
            found = holds(SECONDS_HELD);
        }
    }

    private boolean holds(int seconds) {
        SteadyTraffic.Freshness freshness = ingester.traffic().run(rate, seconds, Duration.ofMillis(50));
        System.err.printf(
                "  %-8s %,7d/s for %d s: p99 %,.0f ms%n", ingester.name(), rate, seconds, freshness.p99Millis());
        return freshness.keptUp() && freshness.p99Millis() <= P99_MILLIS;
    }
}
