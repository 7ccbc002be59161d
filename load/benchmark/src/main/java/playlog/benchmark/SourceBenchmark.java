package playlog.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.ProducerRecord;
import playlog.fixture.Deployment;
import playlog.fixture.LocalRegistry;
import playlog.fixture.PlaybackEncoder;
import playlog.ingest.source.format.SourceFormat;
import playlog.kafka.EventProducer;

/** Times the live workload as Playlog's own events and as a source in each format, in turn. All become the same rows. */
final class SourceBenchmark {
    private static final String PLAIN = "plain";

    /** The ratio is of the median rate to that of Playlog's own events. */
    record Result(double ratio, ThroughputBenchmark.Side side) {}

    private SourceBenchmark() {}

    static Map<String, Result> measure(ThroughputBenchmark benchmark, int rounds) {
        Map<String, PreloadedTopic> backlogs = new LinkedHashMap<>();
        try (LocalRegistry registry = new LocalRegistry()) {
            backlogs.put(
                    PLAIN,
                    new PreloadedTopic(benchmark.servers().deploy(8), Scenario.RESTART.plays(), EventProducer::record));
            for (SourceFormat format : SourceFormat.values()) {
                backlogs.put(format.toString(), source(benchmark.servers(), format, registry));
            }
            Map<String, List<ThroughputBenchmark.Round>> measured = new LinkedHashMap<>();
            for (int round = 0; round < rounds; round++) {
                backlogs.forEach((name, backlog) -> {
                    SystemUnderTest playlog =
                            new SystemUnderTest(name, benchmark.playlog().starter());
                    measured.computeIfAbsent(name, _ -> new ArrayList<>())
                            .add(benchmark.checkedRound(playlog, backlog));
                    // Leaves no compaction to run during the next format's turn.
                    backlog.deployment().cql("TRUNCATE $keyspace.tracks_by_user");
                });
            }
            Map<String, ThroughputBenchmark.Side> sides = Maps.transformValues(measured, ThroughputBenchmark.Side::of);
            double plain = requireNonNull(sides.get(PLAIN)).playsPerSecond().median();
            return Maps.transformValues(
                    sides, side -> new Result(side.playsPerSecond().median() / plain, side));
        } finally {
            backlogs.values().forEach(backlog -> backlog.deployment().close());
        }
    }

    private static PreloadedTopic source(BenchmarkServers servers, SourceFormat format, LocalRegistry registry) {
        PlaybackEncoder encoder = PlaybackEncoder.of(format, registry);
        Deployment deployment = servers.deploy(8).with("SCHEMA_REGISTRY_URL", registry.url());
        deployment.withSource(encoder.mapping());
        return new PreloadedTopic(
                deployment,
                Scenario.RESTART.plays(),
                (topic, play) ->
                        new ProducerRecord<>(topic, play.user().toString().getBytes(UTF_8), encoder.encode(play)));
    }
}
