package playlog.benchmark;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import playlog.e2e.Deployment;
import playlog.e2e.Scratch;
import playlog.e2e.Servers;
import playlog.local.LocalCassandra;
import playlog.local.LocalKafka;
import playlog.local.Ports;

/** The servers for one part of the benchmark. */
record Stack(LocalKafka kafka, List<LocalCassandra> nodes) implements AutoCloseable {
    /** Cassandra's own default, which replicated clusters use. */
    static final Map<String, Object> PERIODIC_SYNC =
            Map.of("commitlog_sync", "periodic", "commitlog_sync_period", "10000ms");

    private static final int HEAP_MEBIBYTES = 4096;

    static Stack start(int nodes, Map<String, Object> settings) {
        var stack = new Stack(
                new LocalKafka(Scratch.folder("kafka"), Ports.free(), Map.of()),
                LocalCassandra.cluster(Scratch.folder("cassandra"), nodes, HEAP_MEBIBYTES, settings));
        Servers.start(stack.kafka());
        Servers.startCluster(stack.nodes());
        return stack;
    }

    Deployment deploy(int partitions) {
        return new Deployment(new Servers(kafka.address(), nodes.get(0).address()))
                .withSchema("--partitions=" + partitions);
    }

    Duration cassandraCpu() {
        return nodes.stream().map(node -> cpu(node.process())).reduce(Duration.ZERO, Duration::plus);
    }

    long batchWarnings() {
        return nodes.stream().flatMap(Servers::batchWarnings).count();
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
