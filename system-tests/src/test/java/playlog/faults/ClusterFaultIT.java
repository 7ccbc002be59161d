package playlog.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import playlog.app.local.LocalCassandra;
import playlog.fixture.RunningService;
import playlog.fixture.ScratchFolders;
import playlog.fixture.TestServers;

@FaultTest
class ClusterFaultIT {
    private final List<LocalCassandra> nodes = new ArrayList<>();

    @AfterEach
    void stopNodes() {
        nodes.forEach(FaultHarness::kill);
    }

    @Test
    void threeReplicasCarryOnWithOneDownAndWaitWithTwo() {
        nodes.addAll(LocalCassandra.cluster(ScratchFolders.folder("cluster"), 3, 1024, Map.of()));
        TestServers.startCluster(nodes);
        try (var harness = new FaultHarness(RecordGenerator.mixed(), nodes, Map.of())) {
            assertThat(harness.deployment
                            .database()
                            .session()
                            .getMetadata()
                            .getKeyspace(harness.deployment.database().keyspace())
                            .orElseThrow()
                            .getReplication())
                    .containsEntry("datacenter1", "3");
            RunningService ingester = harness.ingester();
            harness.check.traffic().sustain(500);
            harness.check.awaitProgress();

            FaultHarness.kill(nodes.get(2));
            harness.check.awaitMoreTraffic(500);
            harness.check.awaitProgress();
            FaultHarness.kill(nodes.get(1));
            harness.check.requireCommitsToHoldDuring(() -> FaultHarness.patiently()
                    .until(() -> ingester.metric("playlog_write_retries_total", "unavailable") > 20));
            TestServers.start(nodes.get(2));
            harness.check.awaitResumption();
            TestServers.start(nodes.get(1));

            harness.check.requireAllDelivered("three nodes: one down, two down, back");
        }
    }
}
