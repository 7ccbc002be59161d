package playlog.benchmark;

import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;

/** What it costs a warm process to keep up with steady traffic, and how soon each play is readable. */
record KeepingUpBenchmark(BenchmarkServers servers, int rounds) {

    static final int HEADLINE_RATE = 10_000;
    private static final int HIGH_RATE = 25_000;
    private static final int LOW_RATE = 100;
    private static final int SECONDS_MEASURED = 20;
    private static final Duration IDLE_SPELL = Duration.ofSeconds(10);

    private record Round(
            SteadyTraffic.Freshness freshness, double clientMicros, double cassandraMicros, double kafkaMicros) {}

    /** CPU is in microseconds a play. A side kept up if it did in every round. */
    record Side(
            boolean keptUp,
            MedianAndRange clientMicros,
            MedianAndRange cassandraMicros,
            MedianAndRange kafkaMicros,
            MedianAndRange p50Millis,
            MedianAndRange p99Millis) {

        private static Side of(List<Round> rounds) {
            return new Side(
                    rounds.stream().allMatch(round -> round.freshness().keptUp()),
                    MedianAndRange.of(rounds, Round::clientMicros),
                    MedianAndRange.of(rounds, Round::cassandraMicros),
                    MedianAndRange.of(rounds, Round::kafkaMicros),
                    MedianAndRange.of(rounds, round -> round.freshness().p50Millis()),
                    MedianAndRange.of(rounds, round -> round.freshness().p99Millis()));
        }
    }

    record Sides<T>(T playlog, T sink) {}

    /** The ratio is of the sink's CPU to Playlog's at the headline rate. */
    record Result(double ratio, Map<Integer, Sides<Side>> byRate, Sides<Double> idlePercentOfACore) {}

    /** The sink cannot change its wait for records with the rate, so a second process serves the low one. */
    Result measure(SystemUnderTest playlog, SystemUnderTest busySink, SystemUnderTest quietSink) {
        Map<Integer, Sides<Side>> byRate = new TreeMap<>();
        try (SteadyIngester ours = SteadyIngester.start(servers, playlog)) {
            try (SteadyIngester theirs = SteadyIngester.start(servers, busySink)) {
                theirs.traffic().warmUp();
                ours.traffic().warmUp();
                // The higher rate comes first, and so adds to the warm-up.
                byRate.put(HIGH_RATE, alternate(ours, theirs, HIGH_RATE));
                byRate.put(HEADLINE_RATE, alternate(ours, theirs, HEADLINE_RATE));
            }
            try (SteadyIngester theirs = SteadyIngester.start(servers, quietSink)) {
                theirs.traffic().warmUpBriefly();
                byRate.put(LOW_RATE, alternate(ours, theirs, LOW_RATE));
                Sides<Side> headline = requireNonNull(byRate.get(HEADLINE_RATE));
                return new Result(
                        headline.sink().clientMicros().median()
                                / headline.playlog().clientMicros().median(),
                        byRate,
                        new Sides<>(idlePercent(ours), idlePercent(theirs)));
            }
        }
    }

    private Sides<Side> alternate(SteadyIngester playlog, SteadyIngester sink, int rate) {
        List<Round> ours = new ArrayList<>();
        List<Round> theirs = new ArrayList<>();
        for (int round = 0; round < rounds; round++) {
            theirs.add(round(sink, rate));
            ours.add(round(playlog, rate));
        }
        return new Sides<>(Side.of(ours), Side.of(theirs));
    }

    private Round round(SteadyIngester ingester, int rate) {
        Duration client = ingester.cpu();
        Duration cassandra = servers.cassandraCpu();
        Duration kafka = servers.kafkaCpu();
        SteadyTraffic.Freshness freshness =
                ingester.traffic().run(rate, SECONDS_MEASURED, Duration.ofMillis(rate == LOW_RATE ? 1 : 5));
        ToDoubleFunction<Duration> perPlay = cpu -> cpu.toNanos() / 1e3 / freshness.plays();
        var round = new Round(
                freshness,
                perPlay.applyAsDouble(ingester.cpu().minus(client)),
                perPlay.applyAsDouble(servers.cassandraCpu().minus(cassandra)),
                perPlay.applyAsDouble(servers.kafkaCpu().minus(kafka)));
        System.err.printf(
                "  %-8s %,6d/s: p99 %,.0f ms; CPU per play: client %.1f us, Cassandra %.1f us%n",
                ingester.name(), rate, freshness.p99Millis(), round.clientMicros(), round.cassandraMicros());
        return round;
    }

    private static double idlePercent(SteadyIngester ingester) {
        Duration before = ingester.cpu();
        Uninterruptibles.sleepUninterruptibly(IDLE_SPELL);
        return 100.0 * ingester.cpu().minus(before).toNanos() / IDLE_SPELL.toNanos();
    }
}
