package playlog.benchmark;

import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import playlog.fixture.ChildProcess;
import playlog.fixture.Deployment;

/** What it costs a warm process to keep up with steady traffic, and how soon each play is readable. */
record KeepingUpBenchmark(BenchmarkServers servers, ChildProcess program, SteadyTraffic traffic) {
    static final int HEADLINE_RATE = 10_000;

    private static final int SECONDS_MEASURED = 24;
    private static final Duration IDLE_SPELL = Duration.ofSeconds(10);

    /** CPU is in microseconds a play. */
    record Step(SteadyTraffic.Freshness freshness, double clientMicros, double cassandraMicros, double kafkaMicros) {}

    record Side(Map<Integer, Step> byRate, double idlePercentOfACore) {
        double headlineMicros() {
            return requireNonNull(byRate.get(HEADLINE_RATE)).clientMicros();
        }
    }

    /** The ratio is of the sink's CPU to Playlog's at the headline rate. */
    record Result(double ratio, Side playlog, Side sink) {}

    static Result measure(BenchmarkServers servers, SystemUnderTest playlog, SystemUnderTest sink) {
        Side theirs = measure(servers, sink);
        Side ours = measure(servers, playlog);
        return new Result(theirs.headlineMicros() / ours.headlineMicros(), ours, theirs);
    }

    private static Side measure(BenchmarkServers servers, SystemUnderTest system) {
        try (Deployment deployment = servers.deploy(8)) {
            Side side;
            try (ChildProcess program = system.start(deployment);
                    SteadyTraffic traffic = new SteadyTraffic(deployment)) {
                side = new KeepingUpBenchmark(servers, program, traffic).run(system.name());
            }
            deployment.cql("DROP KEYSPACE $keyspace");
            return side;
        }
    }

    private Side run(String name) {
        traffic.warmUp();
        Map<Integer, Step> steps = new TreeMap<>();
        for (int rate : List.of(HEADLINE_RATE, 25_000, 100)) {
            steps.put(rate, step(rate));
            System.err.printf("  %-8s %,6d/s: %s%n", name, rate, steps.get(rate));
        }
        Duration before = BenchmarkServers.cpu(program.process());
        Uninterruptibles.sleepUninterruptibly(IDLE_SPELL);
        return new Side(
                steps,
                100.0 * BenchmarkServers.cpu(program.process()).minus(before).toNanos() / IDLE_SPELL.toNanos());
    }

    private Step step(int rate) {
        Duration client = BenchmarkServers.cpu(program.process());
        Duration cassandra = servers.cassandraCpu();
        Duration kafka = BenchmarkServers.cpu(servers.kafka().process());
        SteadyTraffic.Freshness freshness =
                traffic.run(rate, SECONDS_MEASURED, Duration.ofMillis(rate < HEADLINE_RATE ? 1 : 5));
        ToDoubleFunction<Duration> perPlay = cpu -> cpu.toNanos() / 1e3 / freshness.plays();
        return new Step(
                freshness,
                perPlay.applyAsDouble(BenchmarkServers.cpu(program.process()).minus(client)),
                perPlay.applyAsDouble(servers.cassandraCpu().minus(cassandra)),
                perPlay.applyAsDouble(
                        BenchmarkServers.cpu(servers.kafka().process()).minus(kafka)));
    }
}
