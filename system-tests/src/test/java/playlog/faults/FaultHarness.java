package playlog.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.kafka.common.GroupState;
import org.awaitility.core.ConditionFactory;
import playlog.app.local.LocalCassandra;
import playlog.app.local.LocalKafka;
import playlog.app.local.LocalServer;
import playlog.app.local.Ports;
import playlog.fixture.ChildProcess;
import playlog.fixture.ClassArchive;
import playlog.fixture.Deployment;
import playlog.fixture.LocalRegistry;
import playlog.fixture.NetworkNamespace;
import playlog.fixture.RunningService;
import playlog.fixture.ScratchFolders;
import playlog.fixture.TestServers;

/**
 * A deployment with an {@link AtLeastOnceCheck}, on servers that tests may kill or pause. Closing it restores the
 * shared servers.
 */
final class FaultHarness implements AutoCloseable {
    static final int STEADY_RATE = AtLeastOnceCheck.LONG_FORM ? 2_000 : 500;

    /** For three servers on the cores of one. */
    static final int LOW_RATE = 200;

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
        this(generator, List.of(kafka()), List.of(cassandra()), Map.of("SCHEMA_REGISTRY_URL", registry.url()), mapping);
    }

    FaultHarness(RecordGenerator generator, List<LocalCassandra> nodes, Map<String, String> variables) {
        this(generator, List.of(kafka()), nodes, variables, null);
    }

    FaultHarness(RecordGenerator generator, List<LocalKafka> brokers, List<LocalCassandra> nodes) {
        this(generator, brokers, nodes, Map.of(), null);
    }

    private FaultHarness(
            RecordGenerator generator,
            List<LocalKafka> brokers,
            List<LocalCassandra> nodes,
            Map<String, String> variables,
            String mapping) {
        this.nodes = nodes;
        kafka = brokers.getFirst();
        if (kafka == sharedKafka && nodes.getFirst() == sharedCassandra) {
            ClassArchive.createOnce(new TestServers(kafka.address(), sharedCassandra.address()));
        }
        deployment = new Deployment(
                new TestServers(String.join(",", addresses(brokers)), String.join(",", addresses(nodes))));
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

    RunningService ingesterIn(NetworkNamespace network) {
        return deployment
                .ingestWrappedIn(network.wrapper(), network.address(), shortTimeouts())
                .awaitReady();
    }

    /** Options with which an ingester gives up on a silent server sooner. The long form keeps the defaults. */
    static String[] shortTimeouts() {
        return AtLeastOnceCheck.LONG_FORM
                ? new String[0]
                : new String[] {
                    "--kafka-property=session.timeout.ms=3000",
                    "--kafka-property=heartbeat.interval.ms=300",
                    "--kafka-property=request.timeout.ms=2000",
                    "--kafka-property=default.api.timeout.ms=3000",
                    "--kafka-property=socket.connection.setup.timeout.ms=1000",
                    "--kafka-property=socket.connection.setup.timeout.max.ms=1000",
                    "--cassandra-setting=basic.request.timeout=2s",
                    "--cassandra-setting=advanced.heartbeat.interval=1s",
                    "--cassandra-setting=advanced.heartbeat.timeout=2s"
                };
    }

    /** Every direction in the long form, and the given one in the short. */
    static List<NetworkNamespace.Direction> directions(NetworkNamespace.Direction inShortForm) {
        return AtLeastOnceCheck.LONG_FORM ? List.of(NetworkNamespace.Direction.values()) : List.of(inShortForm);
    }

    /** Drops packets under steady traffic, and returns once the replies that were under way have had time to arrive. */
    void cutOff(NetworkNamespace network, NetworkNamespace.Direction direction, List<? extends LocalServer> servers) {
        network.drop(direction, addresses(servers));
        patiently().until(() -> network.droppedPackets() > 0);
        check.awaitMoreTraffic(LOW_RATE / 2);
    }

    void awaitEmptyGroup() {
        patiently().until(() -> deployment.broker().groupState() == GroupState.EMPTY);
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

    /** Starts a server without waiting for it. */
    static void launch(LocalServer server) {
        try {
            server.start();
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Starts a server that was killed, and continues one that was frozen. */
    static void revive(LocalServer server) {
        if (server.process().isAlive()) {
            ChildProcess.signal(server.process(), "CONT");
        } else {
            TestServers.start(server);
        }
    }

    static ConditionFactory patiently() {
        return await().atMost(Duration.ofMinutes(2))
                .pollInterval(Duration.ofMillis(100))
                .ignoreException(UncheckedIOException.class);
    }

    /**
     * Waits for a reading below the bound. One reading can be megabytes too high, since most full collections leave some garbage in place and the
     * driver holds timed-out requests until it replaces their connection.
     */
    static void awaitHeapBelow(RunningService ingester, double bytes) {
        patiently().untilAsserted(() -> assertThat(liveHeap(ingester)).isLessThan(bytes));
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
        Stream.of(sharedKafka, sharedCassandra).filter(Objects::nonNull).forEach(FaultHarness::revive);
        if (nodes.getFirst() == sharedCassandra) {
            dropKeyspace();
        }
    }

    /** Every table slows the node's restarts, its schema changes and each client's start. */
    private void dropKeyspace() {
        try (var cleaner = new Deployment(new TestServers("unused", sharedCassandra.address()))) {
            cleaner.cql("DROP KEYSPACE IF EXISTS " + deployment.environment().get("CASSANDRA_KEYSPACE"));
        }
    }

    private static List<String> addresses(List<? extends LocalServer> servers) {
        return servers.stream().map(LocalServer::address).toList();
    }

    private static LocalKafka kafka() {
        if (sharedKafka == null) {
            sharedKafka = new LocalKafka(
                    ScratchFolders.folder("kafka"),
                    Ports.free(),
                    Map.of(
                            "log.cleaner.backoff.ms",
                            "200",
                            "group.min.session.timeout.ms",
                            "1000",
                            "group.consumer.heartbeat.interval.ms",
                            "500",
                            "group.consumer.min.heartbeat.interval.ms",
                            "500",
                            "group.consumer.session.timeout.ms",
                            "10000",
                            "group.consumer.min.session.timeout.ms",
                            "10000"));
            TestServers.start(sharedKafka);
        }
        return sharedKafka;
    }

    static LocalCassandra cassandra() {
        if (sharedCassandra == null) {
            sharedCassandra = new LocalCassandra(ScratchFolders.folder("cassandra"), Ports.free(), Map.of());
            TestServers.start(sharedCassandra);
        }
        return sharedCassandra;
    }
}
