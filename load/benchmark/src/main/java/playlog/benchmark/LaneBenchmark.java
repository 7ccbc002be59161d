package playlog.benchmark;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import playlog.fixture.ChildProcess;
import playlog.fixture.Deployment;
import playlog.kafka.EventProducer;
import playlog.kafka.Topic;
import playlog.load.workload.Workloads;
import playlog.model.Album;
import playlog.model.Erase;
import playlog.model.Event;
import playlog.model.Play;
import playlog.model.User;

/** Publishes a backlog of catalog entries or of erases, and times the plays and profiles that follow it. */
final class LaneBenchmark {
    private static final int SAMPLES = 50;
    private static final Duration BETWEEN_SAMPLES = Duration.ofMillis(100);

    /** The backlog that is left shows that it was still waiting at the last sample. */
    record Result(int backlog, long left, MedianAndRange playMillis, MedianAndRange profileMillis) {}

    private LaneBenchmark() {}

    static Map<String, Result> measure(BenchmarkServers servers) throws InterruptedException {
        Map<String, Result> results = new LinkedHashMap<>();
        results.put(
                "catalog",
                measure(
                        servers,
                        500_000,
                        i -> new Album("Album " + i, 1950 + i % 70, "Band " + i / 10, "Genre " + i % 500)));
        results.put("erases", measure(servers, 20_000, _ -> new Erase(UUID.randomUUID())));
        return results;
    }

    private static Result measure(BenchmarkServers servers, int backlog, IntFunction<Event> waiting)
            throws InterruptedException {
        try (Deployment deployment = servers.deploy(8);
                ChildProcess ingester = SystemUnderTest.playlog().start(deployment);
                EventProducer producer = new EventProducer(deployment.kafka())) {
            RowWatcher rows = new RowWatcher(deployment.database(), Duration.ofMillis(1));
            Iterator<Play> plays = Workloads.live(4, 1_000, 10_000, Benchmark.END);
            deployment.store(plays.next());
            IntStream.range(0, backlog).mapToObj(waiting).forEach(producer::send);
            producer.flush();

            List<CompletableFuture<Long>> playTimes = new ArrayList<>();
            List<CompletableFuture<Long>> profileTimes = new ArrayList<>();
            for (int i = 0; i < SAMPLES; i++) {
                Play play = plays.next();
                User user = new User(UUID.randomUUID(), "Kim");
                long sent = System.nanoTime();
                producer.send(play);
                producer.send(user);
                producer.flush();
                playTimes.add(rows.readable(play, sent));
                profileTimes.add(rows.readable(user, sent));
                Thread.sleep(BETWEEN_SAMPLES.toMillis());
            }
            MedianAndRange playMillis = millis(playTimes);
            MedianAndRange profileMillis = millis(profileTimes);
            ingester.requireAlive();
            long left = Topic.inputs().stream()
                            .mapToLong(deployment.broker()::endTotal)
                            .sum()
                    - deployment.broker().committedTotal();
            deployment.cql("DROP KEYSPACE $keyspace");
            return new Result(backlog, left, playMillis, profileMillis);
        }
    }

    private static MedianAndRange millis(List<CompletableFuture<Long>> nanos) {
        return MedianAndRange.of(nanos, time -> time.orTimeout(300, SECONDS).join() / 1e6);
    }
}
