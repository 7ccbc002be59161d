package playlog.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import playlog.e2e.Broker;
import playlog.e2e.Endpoint;
import playlog.e2e.Scratch;
import playlog.e2e.Servers;
import playlog.event.EventWriter;
import playlog.event.User;
import playlog.kafka.Topic;
import playlog.local.LocalCassandra;
import playlog.local.Ports;

/** Faults that need Cassandra nodes set up in their own way. */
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

    /** Cassandra's guardrails apply only to roles that log in and are no superuser. */
    @Test
    void aRefusedRowCostsItsBatchMatesNothingAndAnUnsyncedNodeIsNamed() {
        nodes.add(new LocalCassandra(
                Scratch.folder("guarded"),
                Ports.free(),
                Map.of(
                        "authenticator", "PasswordAuthenticator",
                        "column_value_size_fail_threshold", "1000B",
                        "commitlog_sync", "periodic",
                        "commitlog_sync_period", "10000ms")));
        Servers.start(nodes.get(0));
        try (var rig = new Rig(
                Script.mixed(), nodes, Map.of("CASSANDRA_USERNAME", "cassandra", "CASSANDRA_PASSWORD", "cassandra"))) {
            rig.deployment.cql("CREATE ROLE writer WITH PASSWORD = 'writer' AND LOGIN = true");
            Endpoint ingester = rig.ingesterUnderLoad("--cassandra-username=writer", "--cassandra-password=writer");
            byte[] refused = ("{\"id\":\"" + new UUID(1, 50) + "\",\"extra\":1,\"name\":\"" + "x".repeat(1_500) + "\"}")
                    .getBytes(UTF_8);

            rig.deployment
                    .broker()
                    .send(IntStream.range(0, 100)
                            .mapToObj(i -> new ProducerRecord<>(
                                    rig.deployment.topic(Topic.USERS),
                                    Script.PLANTED,
                                    i == 50 ? refused : EventWriter.toJson(new User(new UUID(1, i), "Mate " + i))))
                            .toList());

            rig.check.requireAllDelivered("a row that Cassandra refuses");
            assertThat(rig.deployment.cql("SELECT name FROM $keyspace.users")).hasSize(99);
            assertThat(rig.deployment.broker().deadLetters())
                    .filteredOn(letter -> Arrays.equals(letter.key(), Script.PLANTED))
                    .singleElement()
                    .satisfies(letter -> {
                        assertThat(letter.value()).isEqualTo(refused);
                        assertThat(Broker.header(letter, "playlog.reason"))
                                .startsWith("cassandra: ")
                                .contains("column_value_size");
                    });
            assertThat(ingester.program().err())
                    .contains("can lose its last seconds of plays. Set commitlog_sync: batch");
        }
    }
}
