package playlog.benchmark;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;
import playlog.fixture.ChildProcess;
import playlog.fixture.Deployment;
import playlog.load.workload.Workloads;
import playlog.model.Play;

/** What {@code load/bench} runs. Progress goes to standard error and the tables to standard output. */
@Command(
        name = "load/bench",
        mixinStandardHelpOptions = true,
        description = "Measure Playlog beside the DataStax Kafka sink.")
final class Benchmark implements Callable<Integer> {
    /** Fixed, so that every run spreads its plays over the same months. */
    static final Instant END = Instant.parse("2026-06-15T12:00:00Z");

    private static final List<String> OTHER_PARTS =
            List.of("sources", "replay", "keeping_up", "sustained", "listeners", "catalog", "lanes", "query");
    private static final List<String> PARTS = Stream.concat(
                    Stream.of(Scenario.values()).map(Scenario::key), OTHER_PARTS.stream())
            .toList();

    @Option(names = "--json", paramLabel = "FILE", description = "Also write the results to this file.")
    @Nullable
    Path json;

    @Option(
            names = "--only",
            paramLabel = "PART",
            split = ",",
            description = "Run only these parts, such as live,backfill,query.")
    List<String> parts = PARTS;

    @Option(
            names = "--rounds",
            description = "Rounds of live, backfill, the sources, replay and the first page. Default: 3.")
    int rounds = 3;

    @Option(names = "--other-rounds", description = "Rounds of the other workloads. Default: 1.")
    int otherRounds = 1;

    @Option(names = "--sink", paramLabel = "KEY=VALUE", description = "Try another setting of the sink.")
    Map<String, String> sinkSettings = new HashMap<>();

    @Option(
            names = "--baseline",
            paramLabel = "FILE",
            description = "Another release's bin/playlog, to store the catalog beside this one.")
    @Nullable
    Path baseline;

    @Spec
    CommandSpec spec;

    private final Map<String, ThroughputBenchmark.Result> throughput = new LinkedHashMap<>();

    private final Map<String, LaneBenchmark.Result> lanes = new LinkedHashMap<>();
    private final Map<String, SourceBenchmark.Result> sources = new LinkedHashMap<>();
    private final Map<String, ReplayBenchmark.Result> replay = new LinkedHashMap<>();
    private KeepingUpBenchmark.@Nullable Result keepingUp;
    private SustainedBenchmark.@Nullable Result sustained;
    private ListenersBenchmark.@Nullable Result listeners;
    private CatalogBenchmark.@Nullable Result catalog;
    private QueryBenchmark.@Nullable Result queries;

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Benchmark()).execute(arguments));
    }

    @Override
    public Integer call() throws Exception {
        if (!PARTS.containsAll(parts) || rounds < 1 || otherRounds < 1) {
            throw new ParameterException(spec.commandLine(), "Rounds must be 1 or more, and the parts are " + PARTS);
        }
        if (parts.contains("query") && new ChildProcess(Map.of(), List.of("sh", "-c", "command -v wrk")).exit() != 0) {
            System.err.println("The query part needs wrk. Install it, or leave that part out with --only.");
            return 1;
        }
        for (Scenario.Cluster cluster : Scenario.Cluster.values()) {
            run(cluster);
        }
        report();
        return 0;
    }

    private void run(Scenario.Cluster cluster) throws InterruptedException {
        List<Scenario> scenarios = Stream.of(Scenario.values())
                .filter(scenario -> scenario.cluster == cluster && parts.contains(scenario.key()))
                .toList();
        List<String> others = cluster == Scenario.Cluster.ONE_NODE
                ? parts.stream().filter(OTHER_PARTS::contains).toList()
                : List.of();
        if (scenarios.isEmpty() && others.isEmpty()) {
            return;
        }
        try (BenchmarkServers servers = cluster.start()) {
            var comparison =
                    new ThroughputBenchmark(servers, SystemUnderTest.playlog(), SystemUnderTest.sink(sinkSettings));
            int plays = cluster == Scenario.Cluster.ONE_NODE ? 750_000 : 150_000;
            warmUp(comparison, Workloads.live(6, plays / 8, plays, END));
            for (Scenario scenario : scenarios) {
                var scenarioBenchmark = new ThroughputBenchmark(
                        servers,
                        comparison.playlog(),
                        sink(scenario == Scenario.BACKFILL ? SystemUnderTest.SINK_TUNING_FOR_BACKFILL : Map.of()));
                if (scenario == Scenario.BACKFILL) {
                    // Large batches take other paths through Cassandra.
                    warmUp(scenarioBenchmark, Workloads.backfill(7, 300, 1_500_000, END));
                }
                System.err.println(scenario.key());
                try (Deployment deployment = servers.deploy(scenario.partitions)) {
                    var backlog = new PreloadedTopic(deployment, scenario.plays(), scenario.keyed);
                    throughput.put(
                            scenario.key(),
                            scenarioBenchmark.run(backlog, scenario.isHeadline() ? rounds : otherRounds));
                    // Leaves no compaction to run during the next part.
                    deployment.cql("DROP KEYSPACE $keyspace");
                }
            }
            if (others.contains("sources")) {
                System.err.println("sources");
                sources.putAll(SourceBenchmark.measure(comparison, rounds));
            }
            if (others.contains("replay")) {
                System.err.println("replay");
                replay.putAll(ReplayBenchmark.measure(servers, rounds));
            }
            if (others.contains("keeping_up")) {
                System.err.println("keeping_up");
                keepingUp = KeepingUpBenchmark.measure(
                        servers, comparison.playlog(), sink(SystemUnderTest.SINK_TUNING_FOR_STEADY_TRAFFIC));
            }
            if (others.contains("sustained")) {
                System.err.println("sustained");
                sustained = SustainedBenchmark.measure(
                        servers, comparison.playlog(), sink(SystemUnderTest.SINK_TUNING_FOR_STEADY_TRAFFIC));
            }
            if (others.contains("listeners")) {
                System.err.println("listeners");
                listeners = ListenersBenchmark.measure(servers);
            }
            if (others.contains("catalog")) {
                System.err.println("catalog");
                catalog = new CatalogBenchmark(servers).measure(baseline, otherRounds);
            }
            if (others.contains("lanes")) {
                System.err.println("lanes");
                lanes.putAll(LaneBenchmark.measure(servers));
            }
            if (others.contains("query")) {
                System.err.println("query");
                queries = QueryBenchmark.measure(servers, rounds);
            }
        }
    }

    private SystemUnderTest sink(Map<String, String> tuning) {
        var settings = new HashMap<>(tuning);
        settings.putAll(sinkSettings);
        return SystemUnderTest.sink(settings);
    }

    /** Cassandra compiles the code paths of both sides before either is timed. */
    private static void warmUp(ThroughputBenchmark comparison, Iterator<Play> plays) {
        System.err.println("warming up");
        try (Deployment deployment = comparison.servers().deploy(8)) {
            var backlog = new PreloadedTopic(deployment, plays, true);
            comparison.round(comparison.playlog(), backlog);
            comparison.round(comparison.sink(), backlog);
            deployment.cql("DROP KEYSPACE $keyspace");
        }
    }

    private void report() throws IOException {
        Map<String, Object> results = new LinkedHashMap<>(throughput);
        if (!throughput.isEmpty()) {
            MarkdownReport.throughput(throughput);
        }
        if (!sources.isEmpty()) {
            MarkdownReport.sources(sources);
            results.put("sources", sources);
        }
        if (!replay.isEmpty()) {
            MarkdownReport.replay(replay);
            results.put("replay", replay);
        }
        if (keepingUp != null) {
            MarkdownReport.keepingUp(keepingUp);
            results.put("keeping_up", keepingUp);
        }
        if (sustained != null) {
            MarkdownReport.sustained(sustained);
            results.put("sustained", sustained);
        }
        if (listeners != null) {
            MarkdownReport.listeners(listeners);
            results.put("listeners", listeners);
        }
        if (catalog != null) {
            MarkdownReport.catalog(catalog);
            results.put("catalog", catalog);
        }
        if (!lanes.isEmpty()) {
            MarkdownReport.lanes(lanes);
            results.put("lanes", lanes);
        }
        if (queries != null) {
            MarkdownReport.queries(queries);
            results.put("query", queries);
        }
        if (json != null) {
            new ObjectMapper()
                    .setPropertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
                    .writerWithDefaultPrettyPrinter()
                    .writeValue(json.toFile(), results);
        }
    }
}
