package playlog.benchmark;

import java.net.MalformedURLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.management.remote.JMXServiceURL;
import playlog.app.local.LocalCassandra;
import playlog.app.local.LocalKafka;
import playlog.app.local.Ports;
import playlog.fixture.Deployment;
import playlog.fixture.ScratchFolders;
import playlog.fixture.TestServers;

/** The servers for one part of the benchmark. The JMX port is the first node's. */
record BenchmarkServers(LocalKafka kafka, List<LocalCassandra> nodes, int jmxPort) implements AutoCloseable {
    /** Cassandra's own default, which replicated clusters use. */
    static final Map<String, Object> PERIODIC_SYNC =
            Map.of("commitlog_sync", "periodic", "commitlog_sync_period", "10000ms");

    private static final int HEAP_MEBIBYTES = 4096;

    /** Cassandra's own options touch the heap at the start. Huge pages are what some kernels give every heap unasked. */
    private static final String MEMORY_OPTIONS = "-XX:+AlwaysPreTouch -XX:+UseTransparentHugePages";

    static BenchmarkServers start(int nodes, Map<String, Object> settings) {
        var servers = new BenchmarkServers(
                new LocalKafka(ScratchFolders.folder("kafka"), Ports.free(), Map.of()),
                LocalCassandra.cluster(ScratchFolders.folder("cassandra"), nodes, HEAP_MEBIBYTES, settings),
                Ports.free());
        for (LocalCassandra node : servers.nodes()) {
            String jmx = node == servers.nodes().getFirst() ? " -Dcassandra.jmx.local.port=" + servers.jmxPort() : "";
            node.wrapIn(List.of("env", "JDK_JAVA_OPTIONS=" + MEMORY_OPTIONS + jmx));
        }
        TestServers.start(servers.kafka());
        TestServers.startCluster(servers.nodes());
        return servers;
    }

    Deployment deploy(int partitions) {
        return newDeployment().withSchema("--partitions=" + partitions);
    }

    Deployment newDeployment() {
        return new Deployment(new TestServers(kafka.address(), nodes.getFirst().address()));
    }

    Duration cassandraCpu() {
        return nodes.stream().map(node -> cpu(node.process())).reduce(Duration.ZERO, Duration::plus);
    }

    Duration kafkaCpu() {
        return cpu(kafka.process());
    }

    JMXServiceURL jmx() throws MalformedURLException {
        return new JMXServiceURL("service:jmx:rmi:///jndi/rmi://%s:%d/jmxrmi".formatted(Ports.LOOPBACK, jmxPort));
    }

    long batchWarnings() {
        return nodes.stream().flatMap(TestServers::batchWarnings).count();
    }

    static Duration cpu(Process process) {
        return process.info().totalCpuDuration().orElseThrow();
    }

    @Override
    public void close() {
        Stream.concat(nodes.stream(), Stream.of(kafka))
                .forEach(server -> server.process().destroyForcibly().onExit().join());
    }
}
