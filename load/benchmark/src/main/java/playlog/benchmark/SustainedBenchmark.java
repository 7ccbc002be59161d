package playlog.benchmark;

import java.time.Duration;
import playlog.fixture.ChildProcess;
import playlog.fixture.Deployment;

/** Finds the highest rate that holds p99 freshness within a second for a minute. */
record SustainedBenchmark(String name, SteadyTraffic traffic) {
    private static final int FIRST_RATE = 15_000;

    private static final int TRIAL_SECONDS = 8;
    private static final int SECONDS_HELD = 60;
    private static final double RISE = 1.25;
    private static final double FALL = 0.9;
    private static final double P99_MILLIS = 1_000;

    /** In plays a second. The ratio is of Playlog's rate to the sink's. */
    record Result(double ratio, int playlog, int sink) {}

    static Result measure(BenchmarkServers servers, SystemUnderTest playlog, SystemUnderTest sink) {
        int theirs = measure(servers, sink);
        int ours = measure(servers, playlog);
        return new Result((double) ours / theirs, ours, theirs);
    }

    private static int measure(BenchmarkServers servers, SystemUnderTest system) {
        try (Deployment deployment = servers.deploy(8)) {
            int rate;
            try (ChildProcess _ = system.start(deployment);
                    SteadyTraffic traffic = new SteadyTraffic(deployment)) {
                rate = new SustainedBenchmark(system.name(), traffic).search();
            }
            deployment.cql("DROP KEYSPACE $keyspace");
            return rate;
        }
    }

    /** Rises in short trials until one fails, then falls until a rate holds for the whole time. */
    private int search() {
        traffic.warmUp();
        int rate = FIRST_RATE;
        while (holds(rate, TRIAL_SECONDS)) {
            rate = (int) (rate * RISE);
        }
        do {
            rate = (int) (rate * FALL);
        } while (!holds(rate, SECONDS_HELD));
        return rate;
    }

    private boolean holds(int rate, int seconds) {
        SteadyTraffic.Freshness freshness = traffic.run(rate, seconds, Duration.ofMillis(50));
        System.err.printf("  %-8s %,7d/s for %d s: p99 %,.0f ms%n", name, rate, seconds, freshness.p99Millis());
        return freshness.keptUp() && freshness.p99Millis() <= P99_MILLIS;
    }
}
