package playlog.e2e;

import static org.awaitility.Awaitility.await;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import playlog.local.LocalCassandra;
import playlog.local.LocalKafka;
import playlog.local.LocalServer;
import playlog.local.Ports;

/** Where a test's Kafka and Cassandra are. {@code -Dservers} chooses who provides the shared pair. */
public record Servers(String kafka, String cassandra) {
    private static Servers shared;

    /** One pair for the whole run, which ends with the test JVM. Tests that harm a server start their own. */
    public static synchronized Servers shared() {
        if (shared == null) {
            String provider = System.getProperty("servers", "local");
            shared = switch (provider) {
                case "local" -> childJvms();
                case "docker" -> containers();
                default -> throw new IllegalArgumentException("-Dservers takes local or docker, not " + provider);
            };
        }
        return shared;
    }

    /** Starts the servers together and waits for them all. */
    public static void start(LocalServer... servers) {
        try {
            for (LocalServer server : servers) {
                server.start();
            }
            for (LocalServer server : servers) {
                server.awaitReady();
            }
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Starts the nodes and waits until each knows all the others. */
    public static void startCluster(List<LocalCassandra> nodes) {
        start(nodes.get(0));
        start(nodes.subList(1, nodes.size()).toArray(LocalServer[]::new));
        try (var deployment = new Deployment(new Servers("", nodes.get(0).address()))) {
            CqlSession session = deployment.database().session();
            await().atMost(Duration.ofMinutes(2))
                    .ignoreExceptions()
                    .until(() -> session.getMetadata().getNodes().size() == nodes.size()
                            && session.getMetadata().getNodes().values().stream()
                                    .allMatch(node -> session
                                                    .execute(SimpleStatement.newInstance(
                                                                    "SELECT tokens FROM system.peers_v2")
                                                            .setNode(node))
                                                    .all()
                                                    .stream()
                                                    .filter(peer -> !peer.isNull(0))
                                                    .count()
                                            == nodes.size() - 1));
        }
    }

    /** The lines in which a node warns of a batch's size or its number of partitions. */
    public static Stream<String> batchWarnings(LocalCassandra node) {
        return Program.read(node.log())
                .lines()
                .filter(line -> line.matches(".*(Unlogged batch covering|Batch for .* is of size).*"));
    }

    private static Servers childJvms() {
        var kafka = new LocalKafka(Scratch.folder("kafka"), Ports.free(), Map.of());
        var cassandra = new LocalCassandra(Scratch.folder("cassandra"), Ports.free(), Map.of());
        start(cassandra, kafka);
        // Holds on to the processes: a collected one closes the pipe that keeps its server alive.
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            kafka.process().destroyForcibly();
            cassandra.process().destroyForcibly();
        }));
        return new Servers(kafka.address(), cassandra.address());
    }

    private static Servers containers() {
        var kafka = new org.testcontainers.kafka.KafkaContainer("apache/kafka:4.4.0")
                .withEnv("KAFKA_AUTO_CREATE_TOPICS_ENABLE", "false");
        var cassandra = new org.testcontainers.cassandra.CassandraContainer("cassandra:5.0.9");
        org.testcontainers.lifecycle.Startables.deepStart(kafka, cassandra).join();
        return new Servers(kafka.getBootstrapServers(), cassandra.getHost() + ":" + cassandra.getMappedPort(9042));
    }
}
