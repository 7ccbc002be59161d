package playlog.benchmark;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.producer.KafkaProducer;
import playlog.fixture.ChildProcess;
import playlog.fixture.Deployment;
import playlog.kafka.Topic;
import playlog.load.workload.Workloads;
import playlog.model.Play;

/** Publishes at a steady rate, and times sampled plays from when they were due until Cassandra returns them. */
final class FreshnessBenchmark {
    private static final int WARM_UP_SECONDS = 15;
    private static final int SECONDS_MEASURED = 20;
    private static final int SAMPLES_PER_SECOND = 100;
    private static final Duration IDLE_SPELL = Duration.ofSeconds(15);

    record Percentiles(double p50Millis, double p90Millis, double p99Millis) {}

    record Result(Percentiles at100, Percentiles at5000, double idlePercentOfACore) {}

    private final Deployment deployment;
    private final RowWatcher rows;
    private final Iterator<Play> plays = Workloads.live(3, 20_000, 1_000_000, Benchmark.END);

    private FreshnessBenchmark(Deployment deployment) {
        this.deployment = deployment;
        rows = new RowWatcher(deployment.database());
    }

    static Result measure(BenchmarkServers servers, SystemUnderTest system) throws InterruptedException {
        try (Deployment deployment = servers.deploy(8);
                ChildProcess program = system.start(deployment);
                var producer = deployment.kafka().producer(Map.of("linger.ms", 1))) {
            var freshness = new FreshnessBenchmark(deployment);
            freshness.run(producer, 5_000, WARM_UP_SECONDS);
            Percentiles at5000 = freshness.run(producer, 5_000, SECONDS_MEASURED);
            Percentiles at100 = freshness.run(producer, 100, SECONDS_MEASURED);

            Duration before = BenchmarkServers.cpu(program.process());
            Thread.sleep(IDLE_SPELL.toMillis());
            return new Result(
                    at100,
                    at5000,
                    100.0
                            * BenchmarkServers.cpu(program.process())
                                    .minus(before)
                                    .toNanos()
                            / IDLE_SPELL.toNanos());
        }
    }

    private Percentiles run(KafkaProducer<byte[], byte[]> producer, int rate, int seconds) {
        String topic = deployment.topic(Topic.PLAYS);
        List<CompletableFuture<Long>> latencies = new ArrayList<>();
        long start = System.nanoTime();
        for (int i = 0; i < rate * seconds; i++) {
            long due = start + i * 1_000_000_000L / rate;
            while (System.nanoTime() < due) {
                LockSupport.parkNanos(due - System.nanoTime());
            }
            Play play = plays.next();
            var _ = producer.send(PreloadedTopic.record(topic, play, true));
            if (i % (rate / SAMPLES_PER_SECOND) == 0) {
                latencies.add(rows.readable(play, due));
            }
        }
        double[] millis = latencies.stream()
                .mapToDouble(latency -> latency.orTimeout(60, SECONDS).join() / 1e6)
                .sorted()
                .toArray();
        return new Percentiles(
                millis[millis.length / 2], millis[millis.length * 9 / 10], millis[millis.length * 99 / 100]);
    }
}
