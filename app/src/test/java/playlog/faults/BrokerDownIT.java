package playlog.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.junit.jupiter.api.Test;
import playlog.e2e.Deployment;
import playlog.e2e.Scratch;
import playlog.e2e.Servers;
import playlog.kafka.Topic;
import playlog.local.LocalKafka;
import playlog.local.Ports;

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
        try (var up = new LocalKafka(Scratch.folder("kafka"), firstPort, first);
                var deployment = new Deployment(
                        new Servers(up.address(), Servers.shared().cassandra()))) {
            Servers.start(up);
            Admin admin = deployment.broker().admin();
            try (var down = new LocalKafka(Scratch.folder("kafka"), secondPort, second)) {
                Files.writeString(
                        Files.createDirectories(down.folder().resolve("data")).resolve("meta.properties"),
                        "version=1\nnode.id=2\ncluster.id="
                                + admin.describeCluster().clusterId().get());
                Servers.start(down);
                Rig.patiently()
                        .until(() -> admin.describeCluster().nodes().get().size() == 2);
            }
            Rig.patiently()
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
