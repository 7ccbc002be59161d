package playlog.faults;

import static java.util.stream.Collectors.joining;
import static org.awaitility.Awaitility.await;

import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.awaitility.core.ConditionFactory;
import playlog.app.local.LocalCassandra;
import playlog.app.local.LocalKafka;
import playlog.app.local.LocalServer;
import playlog.app.local.Ports;
import playlog.fixture.ChildProcess;
import playlog.fixture.Deployment;
import playlog.fixture.LocalRegistry;
import playlog.fixture.RunningService;
import playlog.fixture.ScratchFolders;
import playlog.fixture.TestServers;

/**
 * A deployment with an {@link AtLeastOnceCheck}, on servers that tests may kill or pause. Closing it restores the
 * shared servers.
 */
final class FaultHarness implements AutoCloseable {
    static final int STEADY_RATE = 2_000;

    private static LocalKafka sharedKafka;
    private static LocalCassandra sharedCassandra;

    final LocalKafka kafka;
    final List<LocalCassandra> nodes;
    final Deployment deployment;
    final AtLeastOnceCheck check;

    FaultHarness() {
        this(RecordGenerator.mixed());
    }

    FaultHarness(RecordGenerator generator) {
        this(generator, List.of(cassandra()), Map.of());
    }

    /** The plays come from a source with this mapping. */
    FaultHarness(RecordGenerator generator, String mapping, LocalRegistry registry) {
        this(generator, List.of(cassandra()), Map.of("SCHEMA_REGISTRY_URL", registry.url()), mapping);
    }

    FaultHarness(RecordGenerator generator, List<LocalCassandra> nodes, Map<String, String> variables) {
        this(generator, nodes, variables, null);
    }

    private FaultHarness(
            RecordGenerator generator, List<LocalCassandra> nodes, Map<String, String> variables, String mapping) {
        this.nodes = nodes;
        kafka = kafka();
        deployment = new Deployment(new TestServers(
                kafka.address(), nodes.stream().map(LocalServer::address).collect(joining(","))));
        variables.forEach(deployment::with);
        deployment.withSchema();
        if (mapping != null) {
            deployment.withSource(mapping);
        }
        check = new AtLeastOnceCheck(deployment, generator);
    }

    RunningService ingester(String... options) {
        return deployment.ingest(Map.of(), options).awaitReady();
    }

    /** Starts an ingester and steady traffic, and waits for the first commits. */
    RunningService ingesterUnderLoad(String... options) {
        RunningService ingester = ingester(options);
        check.traffic().sustain(STEADY_RATE);
        check.awaitProgress();
        return ingester;
    }

    static void kill(LocalServer server) {
        server.process().destroyForcibly().onExit().join();
    }

    static ConditionFactory patiently() {
        return await().atMost(Duration.ofMinutes(2))
                .pollInterval(Duration.ofMillis(200))
                .ignoreException(UncheckedIOException.class);
    }

    /** The heap that a full collection leaves in use. */
    static double liveHeap(RunningService ingester) {
        String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
        new ChildProcess(
                        Map.of(),
                        List.of(
                                jcmd,
                                "-J-Xmx64m",
                                Long.toString(ingester.program().process().pid()),
                                "GC.run"))
                .succeeds();
        return ingester.metric("jvm_memory_used_bytes", "Tenured");
    }

    @Override
    public void close() {
        check.close();
        deployment.close();
        for (LocalServer server : new LocalServer[] {sharedKafka, sharedCassandra}) {
            if (server != null && server.process().isAlive()) {
                ChildProcess.signal(server.process(), "CONT");
            } else if (server != null) {
                TestServers.start(server);
            }
        }
    }

    private static LocalKafka kafka() {
        if (sharedKafka == null) {
            sharedKafka = new LocalKafka(
                    ScratchFolders.folder("kafka"),
                    Ports.free(),
                    Map.of(
                            "log.cleaner.backoff.ms", "200",
                            "group.consumer.heartbeat.interval.ms", "500",
                            "group.consumer.min.heartbeat.interval.ms", "500",
                            "group.consumer.session.timeout.ms", "10000",
                            "group.consumer.min.session.timeout.ms", "10000"));
            TestServers.start(sharedKafka);
        }
        return sharedKafka;
    }

    private static LocalCassandra cassandra() {
        if (sharedCassandra == null) {
            sharedCassandra = new LocalCassandra(ScratchFolders.folder("cassandra"), Ports.free(), Map.of());
            TestServers.start(sharedCassandra);
        }
        return sharedCassandra;
    }
}
