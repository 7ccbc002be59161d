package playlog.benchmark;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static org.awaitility.Awaitility.await;

import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import playlog.fixture.ChildProcess;
import playlog.fixture.Deployment;
import playlog.kafka.Topic;

/** One side of the comparison. Both write the same table at the same consistency. */
record SystemUnderTest(String name, Function<Deployment, ChildProcess> starter) {
    /** The best of the settings that docs/performance.md lists as tried. */
    private static final Map<String, String> SINK_TUNING = Map.of(
            "tasks.max",
            "1",
            "maxConcurrentRequests",
            "64",
            "maxNumberOfRecordsInBatch",
            "512",
            "connectionPoolLocalSize",
            "1",
            "jmx",
            "false",
            "datastax-java-driver.advanced.protocol.version",
            "V4",
            "consumer.max.poll.records",
            "100000",
            "consumer.max.partition.fetch.bytes",
            "16000000",
            "consumer.fetch.max.bytes",
            "16000000",
            "jvm",
            "-Xms4g -Xmx4g -Xmn3g -XX:+UseParallelGC -XX:+AlwaysPreTouch");

    /** A backfill's rows share a partition without deep polls, which then only cost memory. */
    static final Map<String, String> SINK_TUNING_FOR_BACKFILL = Map.of(
            "maxConcurrentRequests",
            "16",
            "consumer.max.poll.records",
            "20000",
            "consumer.max.partition.fetch.bytes",
            "1048576");

    /** The wait for which Playlog's ingester lets records gather. The sink cannot drop it when the topic is quiet. */
    static final Map<String, String> SINK_TUNING_FOR_STEADY_TRAFFIC =
            Map.of("consumer.fetch.min.bytes", "4000000", "consumer.fetch.max.wait.ms", "40");

    private static final String MAPPING = "id=value.user_id, "
            + Stream.of(
                            "month",
                            "timestamp",
                            "album_title",
                            "album_year",
                            "number",
                            "title",
                            "performer",
                            "length",
                            "played_ms")
                    .map(column -> column + "=value." + column)
                    .collect(joining(", "));

    /** Playlog as its launcher starts it, with no setting changed. */
    static SystemUnderTest playlog() {
        return new SystemUnderTest(
                "playlog", deployment -> deployment.ingest(Map.of()).program());
    }

    static SystemUnderTest sink(Map<String, String> overrides) {
        return new SystemUnderTest("sink", deployment -> {
            Map<String, String> settings = new TreeMap<>(SINK_TUNING);
            settings.putAll(connection(deployment));
            settings.putAll(overrides);
            Path home = Path.of(System.getProperty("sink.home"));
            List<String> command = new ArrayList<>(List.of(
                    Path.of(System.getProperty("java.home"), "bin", "java").toString()));
            command.addAll(List.of(requireNonNull(settings.remove("jvm")).split(" ")));
            command.addAll(List.of(
                    "-cp",
                    home.resolve("target/classes") + File.pathSeparator + home.resolve("libraries/target/dependency/*"),
                    "playlog.sink.SinkWorker"));
            settings.forEach((key, value) -> command.add(key + "=" + value));
            return new ChildProcess(Map.of(), command);
        });
    }

    /** Starts a new process in a new group on empty tables, and returns once it has its partitions. */
    ChildProcess start(Deployment deployment) {
        deployment.cql("TRUNCATE $keyspace.tracks_by_user");
        deployment.cql("TRUNCATE $keyspace.months_by_user");
        String group = name + "-" + UUID.randomUUID();
        ChildProcess program = starter.apply(deployment.with("KAFKA_GROUP_ID", group));
        await().atMost(Duration.ofMinutes(1))
                .pollInterval(Duration.ofMillis(25))
                .ignoreExceptions()
                .failFast(program::requireAlive)
                .until(() ->
                        deployment.broker().admin().describeConsumerGroups(List.of(group)).all().get().values().stream()
                                .flatMap(described -> described.members().stream())
                                .anyMatch(member ->
                                        !member.assignment().topicPartitions().isEmpty()));
        return program;
    }

    private static Map<String, String> connection(Deployment deployment) {
        Map<String, String> variables = deployment.environment();
        String[] node =
                requireNonNull(variables.get("CASSANDRA_CONTACT_POINTS")).split("[:,]", -1);
        String topic = deployment.topic(Topic.PLAYS);
        String table = "topic." + topic + "." + variables.get("CASSANDRA_KEYSPACE") + ".tracks_by_user.";
        return Map.ofEntries(
                Map.entry("name", "benchmark"),
                Map.entry("topics", topic),
                Map.entry("contactPoints", node[0]),
                Map.entry("port", node[1]),
                Map.entry("loadBalancing.localDc", "datacenter1"),
                Map.entry(table + "mapping", MAPPING),
                Map.entry(table + "consistencyLevel", "LOCAL_QUORUM"),
                Map.entry(table + "deletesEnabled", "false"),
                Map.entry("consumer.bootstrap.servers", variables.get("KAFKA_BOOTSTRAP_SERVERS")),
                Map.entry("consumer.group.id", variables.get("KAFKA_GROUP_ID")),
                Map.entry("consumer.enable.auto.commit", "false"),
                Map.entry("consumer.auto.offset.reset", "earliest"));
    }
}
