package playlog.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import playlog.e2e.Endpoint;
import playlog.e2e.Scratch;
import playlog.e2e.Servers;
import playlog.local.LocalCassandra;

@FaultTest
class ClusterFaultIT {
    private final List<LocalCassandra> nodes = new ArrayList<>();

    @AfterEach
    void stopNodes() {
        nodes.forEach(Rig::kill);
    }

    @Test
    void threeReplicasCarryOnWithOneDownAndWaitWithTwo() {
        nodes.addAll(LocalCassandra.cluster(Scratch.folder("cluster"), 3, 1024, Map.of()));
        Servers.startCluster(nodes);
        try (var rig = new Rig(Script.mixed(), nodes, Map.of())) {
            assertThat(rig.deployment
                            .database()
                            .session()
                            .getMetadata()
                            .getKeyspace(rig.deployment.database().keyspace())
                            .orElseThrow()
                            .getReplication())
                    .containsEntry("datacenter1", "3");
            Endpoint ingester = rig.ingester();
            rig.check.traffic().sustain(500);
            rig.check.awaitProgress();

            Rig.kill(nodes.get(2));
            rig.check.awaitMoreTraffic(500);
            rig.check.awaitProgress();
            Rig.kill(nodes.get(1));
            rig.check.requireCommitsToHoldDuring(() ->
                    Rig.patiently().until(() -> ingester.metric("playlog_write_retries_total", "unavailable") > 20));
            Servers.start(nodes.get(2));
            rig.check.awaitResumption();
            Servers.start(nodes.get(1));

            rig.check.requireAllDelivered("three nodes: one down, two down, back");
        }
    }
}
