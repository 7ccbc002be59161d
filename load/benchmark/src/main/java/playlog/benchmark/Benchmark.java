package playlog.benchmark;

import static playlog.benchmark.SystemUnderTest.SINK_TUNING_FOR_BACKFILL;
import static playlog.benchmark.SystemUnderTest.SINK_TUNING_FOR_STEADY_TRAFFIC;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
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

    /** The parts that are no backlog, in the order in which they run. */
    private static final List<Part<?>> OTHER_PARTS = List.of(
            new Part<>(
                    "sources",
                    (options, servers) ->
                            SourceBenchmark.measure(options.comparison(servers, Map.of()), options.rounds),
                    MarkdownReport::sources),
            new Part<>(
                    "replay",
                    (options, servers) -> ReplayBenchmark.measure(servers, options.rounds),
                    MarkdownReport::replay),
            new Part<>(
                    "keeping_up",
                    (options, servers) -> new KeepingUpBenchmark(servers, options.rounds)
                            .measure(
                                    SystemUnderTest.playlog(),
                                    options.sink(SINK_TUNING_FOR_STEADY_TRAFFIC),
                                    options.sink(Map.of())),
                    MarkdownReport::keepingUp),
            new Part<>(
                    "sustained",
                    (options, servers) -> SustainedBenchmark.measure(
                            servers, SystemUnderTest.playlog(), options.sink(SINK_TUNING_FOR_STEADY_TRAFFIC)),
                    MarkdownReport::sustained),
            new Part<>("listeners", (_, servers) -> ListenersBenchmark.measure(servers), MarkdownReport::listeners),
            new Part<>(
                    "catalog",
                    (options, servers) -> new CatalogBenchmark(servers).measure(options.baseline, options.otherRounds),
                    MarkdownReport::catalog),
            new Part<>(
                    "disk", (options, servers) -> DiskBenchmark.measure(servers, options.rounds), MarkdownReport::disk),
            new Part<>("lanes", (_, servers) -> LaneBenchmark.measure(servers), MarkdownReport::lanes),
            new Part<>(
                    "query",
                    (options, servers) -> QueryBenchmark.measure(servers, options.rounds),
                    MarkdownReport::queries));

    private static final List<String> PARTS = Stream.concat(
                    Stream.of(Scenario.values()).map(Scenario::key),
                    OTHER_PARTS.stream().map(Part::name))
            .toList();

    private interface Measurement<T> {
        T measure(Benchmark options, BenchmarkServers servers) throws Exception;
    }

    private record Part<T>(String name, Measurement<T> measurement, Consumer<T> report) {}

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
            description = "Rounds of live, backfill, keeping_up, sources, replay, disk and the first page. Default: 3.")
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

    private final Map<String, Object> results = new LinkedHashMap<>();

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
        return 0;
    }

    private void run(Scenario.Cluster cluster) throws Exception {
        List<Scenario> scenarios = Stream.of(Scenario.values())
                .filter(scenario -> scenario.cluster == cluster && parts.contains(scenario.key()))
                .toList();
        List<Part<?>> others = OTHER_PARTS.stream()
                .filter(part -> cluster == Scenario.Cluster.ONE_NODE && parts.contains(part.name()))
                .toList();
        if (scenarios.isEmpty() && others.isEmpty()) {
            return;
        }
        try (BenchmarkServers servers = cluster.start()) {
            int plays = cluster == Scenario.Cluster.ONE_NODE ? 750_000 : 150_000;
            warmUp(comparison(servers, Map.of()), Workloads.live(6, plays / 8, plays, END));
            for (Scenario scenario : scenarios) {
                run(
                        new Part<>(
                                scenario.key(),
                                (_, _) -> drain(scenario, servers),
                                result -> MarkdownReport.throughput(scenario.key(), result)),
                        servers);
            }
            for (Part<?> part : others) {
                run(part, servers);
            }
        }
    }

    /** Reports at once, so that a later part's failure loses nothing. */
    private <T> void run(Part<T> part, BenchmarkServers servers) throws Exception {
        System.err.println(part.name());
        T result = part.measurement().measure(this, servers);
        part.report().accept(result);
        results.put(part.name(), result);
        if (json != null) {
            new ObjectMapper()
                    .setPropertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
                    .writerWithDefaultPrettyPrinter()
                    .writeValue(json.toFile(), results);
        }
    }

    private ThroughputBenchmark.Result drain(Scenario scenario, BenchmarkServers servers) {
        ThroughputBenchmark comparison =
                comparison(servers, scenario == Scenario.BACKFILL ? SINK_TUNING_FOR_BACKFILL : Map.of());
        if (scenario == Scenario.BACKFILL) {
            // Large batches take other paths through Cassandra.
            warmUp(comparison, Workloads.backfill(7, 300, 1_500_000, END));
        }
        try (Deployment deployment = servers.deploy(scenario.partitions)) {
            var backlog = new PreloadedTopic(deployment, scenario.plays(), scenario.keyed);
            ThroughputBenchmark.Result result = comparison.run(backlog, scenario.isHeadline() ? rounds : otherRounds);
            // Leaves no compaction to run during the next part.
            deployment.cql("DROP KEYSPACE $keyspace");
            return result;
        }
    }

    private ThroughputBenchmark comparison(BenchmarkServers servers, Map<String, String> sinkTuning) {
        return new ThroughputBenchmark(servers, SystemUnderTest.playlog(), sink(sinkTuning));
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
}
