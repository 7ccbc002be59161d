package playlog.benchmark;

import com.google.common.collect.Maps;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import playlog.cassandra.KeyspaceSession;
import playlog.cassandra.plays.EncodedPlay;
import playlog.cassandra.removals.Removal;
import playlog.cassandra.removals.RemovalWrites;
import playlog.cassandra.wire.EncodedBatch;
import playlog.fixture.Deployment;
import playlog.fixture.RunningService;
import playlog.model.Erase;
import playlog.model.Play;

/** Times the live backlog through an ingester and through {@code replay}, without and with a table of removals. */
record ReplayBenchmark(PreloadedTopic backlog) {
    /** One play in this many has a delete, and one in ten times as many an erase of its user. */
    private static final int PLAYS_PER_DELETE = 100;

    /** The ratio is of the median rate to the ingester's without removals. */
    record Result(double ratio, MedianAndRange playsPerSecond) {}

    static Map<String, Result> measure(BenchmarkServers servers, int rounds) {
        try (Deployment deployment = servers.deploy(8)) {
            var benchmark = new ReplayBenchmark(new PreloadedTopic(deployment, Scenario.RESTART.plays(), true));
            Map<String, List<Double>> rates = new LinkedHashMap<>();
            // Cassandra's first round is always its slowest.
            benchmark.time("warming up", benchmark::replay, new HashMap<>());
            for (int round = 0; round < rounds; round++) {
                deployment.cql("TRUNCATE $keyspace.removals");
                benchmark.time("ingest", benchmark::ingest, rates);
                benchmark.time("replay", benchmark::replay, rates);
                benchmark.recordRemovals();
                benchmark.time("replay, with removals", benchmark::replay, rates);
                benchmark.time("ingest, with removals", benchmark::ingest, rates);
            }
            deployment.cql("DROP KEYSPACE $keyspace");
            Map<String, MedianAndRange> medians =
                    Maps.transformValues(rates, measured -> MedianAndRange.of(measured, rate -> rate));
            double plain = medians.values().iterator().next().median();
            return Maps.transformValues(medians, rate -> new Result(rate.median() / plain, rate));
        }
    }

    /** The clock runs from the launch, and for a replay until its exit. */
    private void time(String name, Runnable run, Map<String, List<Double>> rates) {
        backlog.deployment().cql("TRUNCATE $keyspace.tracks_by_user");
        backlog.deployment().cql("TRUNCATE $keyspace.months_by_user");
        long start = System.nanoTime();
        run.run();
        double rate = backlog.records() * 1e9 / (System.nanoTime() - start);
        System.err.printf("  %-22s %,8.0f plays/s%n", name, rate);
        rates.computeIfAbsent(name, _ -> new ArrayList<>()).add(rate);
        backlog.requireStored();
    }

    private void replay() {
        backlog.deployment().start("replay", "--from=1d").succeeds();
    }

    private void ingest() {
        Deployment deployment = backlog.deployment().with("KAFKA_GROUP_ID", "playlog-" + UUID.randomUUID());
        try (RunningService _ = deployment.ingest(Map.of())) {
            deployment.awaitIngested(Duration.ofMinutes(10));
        }
    }

    /** They are older than the plays, so each must be looked up and none removes a row. */
    private void recordRemovals() {
        KeyspaceSession database = backlog.deployment().database();
        RemovalWrites writes = new RemovalWrites(database);
        Iterator<Play> plays = Scenario.RESTART.plays();
        for (int i = 0; plays.hasNext(); i++) {
            Play play = plays.next();
            if (i % PLAYS_PER_DELETE == 0) {
                Removal removal = i % (10 * PLAYS_PER_DELETE) == 0
                        ? Removal.of(new Erase(play.userId()), 1)
                        : Removal.of(EncodedPlay.of(play, true, 2));
                database.session().execute(EncodedBatch.of(database.keyspaceId(), writes.record(removal)));
            }
        }
    }
}
