package playlog.benchmark;

import java.time.Duration;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.UUID;
import playlog.fixture.Deployment;
import playlog.fixture.RunningService;
import playlog.fixture.StoredRows;
import playlog.kafka.EventProducer;
import playlog.model.Play;
import playlog.model.PlayKey;

/** Counts Cassandra's writes when millions of listeners each send a play in turn, and then another. */
record ListenersBenchmark(Deployment deployment) {
    static final int LISTENERS = 5_000_000;
    static final String HEAP = "-Xmx512m";

    record Pass(double playsPerSecond, double writesPerPlay) {}

    record Result(Pass firstPlays, Pass secondPlays) {}

    static Result measure(BenchmarkServers servers) {
        try (Deployment deployment = servers.deploy(8)) {
            var benchmark = new ListenersBenchmark(deployment);
            Result result;
            try (RunningService ingester = deployment.ingest(Map.of("PLAYLOG_JAVA_OPTS", HEAP))) {
                ingester.awaitReady();
                result = new Result(benchmark.pass(0), benchmark.pass(1));
            }
            deployment.cql("DROP KEYSPACE $keyspace");
            return result;
        }
    }

    /** The publisher runs beside the ingester, and shares its cores. */
    private Pass pass(int number) {
        long writes = writes();
        long start = System.nanoTime();
        PlayKey key = new PlayKey(
                Benchmark.END.plusSeconds(number), "Time", "Pink Floyd", "The Dark Side of the Moon", 1973, 4);
        SplittableRandom ids = new SplittableRandom(1);
        try (var publisher = new EventProducer(deployment.kafka())) {
            for (int listener = 0; listener < LISTENERS; listener++) {
                publisher.send(new Play(new UUID(ids.nextLong(), ids.nextLong()), key));
            }
            publisher.flush();
        }
        deployment.awaitIngested(Duration.ofMinutes(20));
        return new Pass(LISTENERS * 1e9 / (System.nanoTime() - start), (double) (writes() - writes) / LISTENERS);
    }

    private long writes() {
        return StoredRows.requestsToPlayTables(deployment, "local_write_latency");
    }
}
