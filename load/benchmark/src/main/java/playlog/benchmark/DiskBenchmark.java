package playlog.benchmark;

import com.google.common.collect.Iterators;
import com.google.common.collect.Maps;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import javax.management.JMException;
import javax.management.MBeanServerConnection;
import javax.management.ObjectName;
import javax.management.remote.JMXConnector;
import javax.management.remote.JMXConnectorFactory;
import playlog.fixture.Deployment;
import playlog.fixture.RunningService;
import playlog.kafka.EventProducer;
import playlog.load.workload.Workloads;
import playlog.model.Play;

/** What a play with a track id and attributes takes in Cassandra's files under each compression, and how fast a page of them reads. */
record DiskBenchmark(Deployment deployment, MBeanServerConnection node) {

    private static final int USERS = 400;
    private static final int PLAYS = 2_000_000;
    private static final String TABLE = "tracks_by_user";
    private static final int READS_IN_FLIGHT = 64;

    enum Compression {
        LZ4_16_KIB("LZ4Compressor", 16),
        ZSTD_16_KIB("ZstdCompressor", 16),
        ZSTD_64_KIB("ZstdCompressor", 64);

        private final String option;

        Compression(String compressor, int chunkKibibytes) {
            option = "compression = {'class': '%s', 'chunk_length_in_kb': %d}".formatted(compressor, chunkKibibytes);
        }
    }

    record Result(double bytesPerPlay, MedianAndRange pagesPerSecond) {}

    private record Round(double bytesPerPlay, double pagesPerSecond) {}

    static Map<Compression, Result> measure(BenchmarkServers servers, int rounds)
            throws IOException, JMException, InterruptedException {
        try (Deployment deployment = servers.deploy(8);
                JMXConnector jmx = JMXConnectorFactory.connect(servers.jmx())) {
            var backlog = new PreloadedTopic(deployment, plays(), EventProducer::record);
            try (RunningService _ = deployment.ingest(Map.of())) {
                deployment.awaitIngested(Duration.ofMinutes(10));
            }
            var benchmark = new DiskBenchmark(deployment, jmx.getMBeanServerConnection());
            Map<Compression, List<Round>> measured = new EnumMap<>(Compression.class);
            // Cassandra has not yet compiled its reads.
            benchmark.round(Compression.LZ4_16_KIB);
            for (int round = 0; round < rounds; round++) {
                for (Compression compression : Compression.values()) {
                    measured.computeIfAbsent(compression, _ -> new ArrayList<>())
                            .add(benchmark.round(compression));
                }
            }
            backlog.requireStored();
            deployment.cql("DROP KEYSPACE $keyspace");
            return Maps.transformValues(
                    measured,
                    all -> new Result(all.getLast().bytesPerPlay(), MedianAndRange.of(all, Round::pagesPerSecond)));
        }
    }

    private static Iterator<Play> plays() {
        return Workloads.backfill(2, USERS, PLAYS, Benchmark.END);
    }

    private Round round(Compression compression) throws IOException, JMException, InterruptedException {
        deployment.cql("ALTER TABLE $keyspace." + TABLE + " WITH " + compression.option);
        rewriteFiles();
        var driver = new BareDriver(
                deployment.database(), Iterators.get(plays(), PLAYS / USERS / 2).bucket(), READS_IN_FLIGHT);
        var round = new Round((double) bytesOnDisk() / PLAYS, driver.pagesPerSecond(BareDriver::readValues));
        System.err.printf(
                "  %-12s %.1f bytes a play, %,.0f pages/s%n",
                compression, round.bytesPerPlay(), round.pagesPerSecond());
        return round;
    }

    /** A flush uses LZ4 whatever the table says, so a compaction follows it. */
    private void rewriteFiles() throws IOException, JMException {
        var table = new ObjectName("org.apache.cassandra.db:type=Tables,keyspace=%s,table=%s"
                .formatted(deployment.database().keyspace(), TABLE));
        node.invoke(
                new ObjectName("org.apache.cassandra.db:type=StorageService"),
                "forceKeyspaceFlush",
                new Object[] {deployment.database().keyspace(), new String[] {TABLE}},
                new String[] {String.class.getName(), String[].class.getName()});
        node.invoke(table, "forceMajorCompaction", new Object[] {false}, new String[] {"boolean"});
    }

    /** With the indexes, filters and checksums. */
    private long bytesOnDisk() throws IOException, JMException {
        var metric =
                new ObjectName("org.apache.cassandra.metrics:type=Table,keyspace=%s,scope=%s,name=LiveDiskSpaceUsed"
                        .formatted(deployment.database().keyspace(), TABLE));
        return (Long) node.getAttribute(metric, "Count");
    }
}
