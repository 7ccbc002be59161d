package playlog.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.junit.jupiter.api.Test;
import playlog.app.local.LocalKafka;
import playlog.app.local.Ports;
import playlog.fixture.Deployment;
import playlog.fixture.ScratchFolders;
import playlog.fixture.TestServers;
import playlog.kafka.Topic;

@FaultTest
class BrokerDownIT {
    @Test
    void schemaCountsABrokerThatIsDownAmongTheReplicas() throws Exception {
        String controller = "127.0.0.1:" + Ports.free();
        int firstPort = Ports.free();
        int secondPort = Ports.free();
        Map<String, String> first = Map.of(
                "controller.quorum.voters",
                "1@" + controller,
                "listeners",
                "CLIENT://127.0.0.1:" + firstPort + ",CONTROLLER://" + controller);
        Map<String, String> second = Map.of(
                "node.id",
                "2",
                "process.roles",
                "broker",
                "controller.quorum.voters",
                "1@" + controller,
                "listeners",
                "CLIENT://127.0.0.1:" + secondPort);
        try (var up = new LocalKafka(ScratchFolders.folder("kafka"), firstPort, first);
                var deployment = new Deployment(
                        new TestServers(up.address(), TestServers.shared().cassandra()))) {
            TestServers.start(up);
            Admin admin = deployment.broker().admin();
            try (var down = new LocalKafka(ScratchFolders.folder("kafka"), secondPort, second)) {
                Files.writeString(
                        Files.createDirectories(down.folder().resolve("data")).resolve("meta.properties"),
                        "version=1\nnode.id=2\ncluster.id="
                                + admin.describeCluster().clusterId().get());
                TestServers.start(down);
                FaultHarness.patiently()
                        .until(() -> admin.describeCluster().nodes().get().size() == 2);
            }
            FaultHarness.patiently()
                    .ignoreExceptions()
                    .until(() -> admin.describeCluster().nodes().get().size() == 1);

            deployment.withSchema();

            String plays = deployment.topic(Topic.PLAYS);
            assertThat(admin.describeTopics(List.of(plays))
                            .allTopicNames()
                            .get()
                            .get(plays)
                            .partitions())
                    .hasSize(8)
                    .allSatisfy(partition -> assertThat(partition.replicas()).hasSize(2));
        }
    }
}
