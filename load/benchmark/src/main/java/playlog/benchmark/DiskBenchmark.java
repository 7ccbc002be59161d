package playlog.benchmark;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.Iterators;
import com.google.common.collect.ListMultimap;
import java.io.IOException;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Iterator;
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
import playlog.model.MonthBucket;
import playlog.model.Play;

/** What a play with a track id and attributes takes in Cassandra's files under each compression, and how fast a page of them reads. */
record DiskBenchmark(Deployment deployment, MBeanServerConnection node) {

    private static final int USERS = 100;
    private static final int PLAYS = 500_000;
    private static final int TURNS_PER_ROUND = 3;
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

    /** Each compression has a keyspace of its own, so that their reads can alternate closely. */
    @SuppressWarnings("BanJNDI") // The address is that of the benchmark's own node, on loopback.
    static Map<Compression, Result> measure(BenchmarkServers servers, int rounds)
            throws IOException, JMException, InterruptedException {
        Map<Compression, DiskBenchmark> tables = new EnumMap<>(Compression.class);
        try (JMXConnector jmx = JMXConnectorFactory.connect(servers.jmx())) {
            for (Compression compression : Compression.values()) {
                var table = new DiskBenchmark(servers.deploy(8), jmx.getMBeanServerConnection());
                tables.put(compression, table);
                table.store(compression);
                // Cassandra has not yet compiled these reads.
                table.pagesPerSecond();
            }
            ListMultimap<Compression, Double> rates = ArrayListMultimap.create();
            for (int turn = 0; turn < TURNS_PER_ROUND * rounds; turn++) {
                for (var table : tables.entrySet()) {
                    rates.put(table.getKey(), table.getValue().pagesPerSecond());
                }
            }
            Map<Compression, Result> results = new EnumMap<>(Compression.class);
            for (var table : tables.entrySet()) {
                results.put(
                        table.getKey(),
                        new Result(
                                (double) table.getValue().bytesOnDisk() / PLAYS,
                                MedianAndRange.of(rates.get(table.getKey()), rate -> rate)));
                table.getValue().deployment().cql("DROP KEYSPACE $keyspace");
            }
            return results;
        } finally {
            tables.values().forEach(table -> table.deployment().close());
        }
    }

    private static Iterator<Play> plays() {
        return Workloads.backfill(2, USERS, PLAYS, Benchmark.END);
    }

    private void store(Compression compression) throws IOException, JMException {
        deployment.cql("ALTER TABLE $keyspace." + TABLE + " WITH " + compression.option);
        var backlog = new PreloadedTopic(deployment, plays(), EventProducer::record);
        try (RunningService _ = deployment.ingest(Map.of())) {
            deployment.awaitIngested(Duration.ofMinutes(10));
        }
        rewriteFiles();
        backlog.requireStored();
    }

    private double pagesPerSecond() throws InterruptedException {
        MonthBucket wholeMonth =
                requireNonNull(Iterators.get(plays(), PLAYS / USERS / 2)).bucket();
        return new BareDriver(deployment.database(), wholeMonth, READS_IN_FLIGHT)
                .pagesPerSecond(BareDriver::readValues);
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
