package playlog.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import playlog.e2e.Endpoint;
import playlog.e2e.Scratch;
import playlog.e2e.Servers;
import playlog.local.LocalCassandra;
import playlog.local.Ports;

/** One Cassandra node that acknowledges a write before it syncs it, as it does by default. */
@FaultTest
class UnsyncedNodeFaultIT {
    private static final String ONE_MEMBER = "--kafka-property=group.instance.id=only";

    private LocalCassandra node;

    @AfterEach
    void stopNode() {
        Rig.kill(node);
    }

    @Test
    void aStockNodeKilledUnderLoadLosesNothingOnceTheIngesterHasCaughtUp() {
        try (Rig rig = rig(Map.of("commitlog_sync", "periodic", "commitlog_sync_period", "10000ms"))) {
            Endpoint ingester = rig.ingester();
            rig.check.traffic().burst(10_000);
            rig.deployment.awaitIngested();

            rig.check.whileCommittedRowsMayBeMissing(() -> {
                rig.check.traffic().burst(30_000);
                Rig.kill(node);
                Servers.start(node);
                awaitReplay(rig, ingester);
            });

            rig.check.requireAllDelivered("a stock node killed");
            assertThat(ingester.program().err()).doesNotContain("commitlog_sync");
        }
    }

    /** A compressed log reaches its file only when it is synced, so a kill loses what a power cut would. */
    @Test
    void theNextIngesterWritesAgainWhatWasLostWhileNoneRan() {
        try (Rig rig = rig(Map.of(
                "commitlog_sync",
                "periodic",
                "commitlog_sync_period",
                "600000ms",
                "commitlog_compression",
                Map.of("class_name", "LZ4Compressor")))) {
            Endpoint first = rig.ingester(ONE_MEMBER);
            rig.check.traffic().burst(10_000);
            rig.deployment.awaitIngested();
            int acknowledged = rows(rig);

            rig.check.whileCommittedRowsMayBeMissing(() -> {
                first.close();
                Rig.kill(node);
                Servers.start(node);
                assertThat(rows(rig)).isLessThan(acknowledged);
                // The row that records the schema's version is as new as the plays.
                rig.deployment.withSchema();
                awaitReplay(rig, rig.ingester(ONE_MEMBER));
            });

            rig.check.requireAllDelivered("a node and its ingester killed before a sync");
        }
    }

    private Rig rig(Map<String, Object> settings) {
        node = new LocalCassandra(Scratch.folder("unsynced"), Ports.free(), settings);
        Servers.start(node);
        return new Rig(Script.mixed(), List.of(node), Map.of());
    }

    /** The commits from before the crash still stand at first, so only newer records show that the replay is over. */
    private static void awaitReplay(Rig rig, Endpoint ingester) {
        Rig.patiently().until(() -> ingester.program().err().contains("Cassandra has restarted"));
        rig.check.traffic().burst(2_000);
        rig.deployment.awaitIngested();
    }

    private static int rows(Rig rig) {
        return Rig.patiently()
                .ignoreExceptions()
                .until(
                        () -> rig.deployment
                                .cql("SELECT id FROM $keyspace.tracks_by_user")
                                .size(),
                        count -> true);
    }
}
