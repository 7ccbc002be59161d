package playlog.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import playlog.e2e.Endpoint;
import playlog.e2e.Servers;
import playlog.e2e.Stored;
import playlog.event.Event;
import playlog.event.EventWriter;
import playlog.event.Play;
import playlog.event.User;
import playlog.kafka.Topic;

@FaultTest
class KafkaFaultIT {
    @AutoClose
    private Rig rig;

    @Test
    void aKilledBrokerLosesNothingAndAnIngesterStartedWithoutItWaits() {
        rig = new Rig();
        Endpoint running = rig.ingesterUnderLoad();
        rig.check.traffic().burst(30_000);
        Rig.kill(rig.kafka);

        Endpoint late = rig.deployment.ingest(Map.of());
        for (Endpoint ingester : List.of(running, late)) {
            Rig.patiently()
                    .until(() -> ingester.get("/readyz").body().contains("kafka")
                            && ingester.program().err().contains("Kafka does not answer"));
            assertThat(ingester.get("/livez").statusCode()).isEqualTo(200);
        }
        Servers.start(rig.kafka);

        rig.check.awaitResumption();
        Rig.patiently().until(() -> late.metric("playlog_records_stored_total") > 0);
        rig.check.requireAllDelivered("broker killed, and absent at start");
    }

    @Test
    void addedPartitionsAreReadFromTheirBeginning() throws Exception {
        rig = new Rig();
        rig.ingesterUnderLoad();

        rig.deployment
                .broker()
                .admin()
                .createPartitions(Map.of(rig.deployment.topic(Topic.PLAYS), NewPartitions.increaseTo(12)))
                .all()
                .get();
        Rig.patiently()
                .ignoreExceptions()
                .until(() -> rig.deployment.broker().ends(List.of(Topic.PLAYS)).values().stream()
                                .filter(end -> end > 0)
                                .count()
                        == 12);

        rig.check.requireAllDelivered("partitions added");
    }

    @Test
    void recordsRemovedByRetentionAreCountedAndTheRestIsStored() throws Exception {
        rig = new Rig(new Script(2_000, true));
        Endpoint first = rig.ingesterUnderLoad();
        first.program().signal("TERM");
        first.program().succeeds();
        rig.check.traffic().burst(20_000);
        var partition = new TopicPartition(rig.deployment.topic(Topic.PLAYS), 3);
        long committed = rig.deployment.broker().committed().get(partition);
        rig.check.excuse(
                place -> place.partition() == 3 && place.offset() >= committed && place.offset() < committed + 1_234);

        // This moves the start of the log just as retention does.
        rig.deployment
                .broker()
                .admin()
                .deleteRecords(Map.of(partition, RecordsToDelete.beforeOffset(committed + 1_234)))
                .all()
                .get();
        Endpoint second = rig.ingester();

        rig.check.requireAllDelivered("unread records removed by retention");
        assertThat(second.metric("playlog_records_lost_total")).isEqualTo(1_234);
        assertThat(second.program().err()).containsOnlyOnce("Lost 1234 records of " + partition);
    }

    @Test
    void onlyCommittedTransactionsAreStoredAndLagEndsAtZeroBehindAMarker() {
        rig = new Rig();
        Endpoint ingester = rig.ingesterUnderLoad();
        var user = new User(new UUID(1, 1), "Committed");
        var stray = new Play(user.id(), Play.EARLIEST, "Never committed", "", "", 0, 0, null, null);
        try (var producer = rig.deployment
                .kafka()
                .producer(Map.of("transactional.id", rig.deployment.kafka().groupId()))) {
            producer.initTransactions();
            begin(producer, stray);
            producer.abortTransaction();
            begin(producer, user);
            producer.commitTransaction();

            begin(producer, stray);
            rig.check.awaitMoreTraffic(4_000);
            rig.check.traffic().stop();
            rig.deployment.awaitIngested();
            assertThat(Stored.plays(rig.deployment, user.id())).isEmpty();
            producer.abortTransaction();
        }
        Rig.patiently().until(() -> rig.deployment.broker().endTotal(Topic.PLAYS) == rig.check.sent() + 4);

        rig.check.requireAllDelivered("aborted and open transactions");
        assertThat(Stored.names(rig.deployment, user.id())).containsExactly("Committed");
        Rig.patiently()
                .untilAsserted(() -> assertThat(ingester.series("playlog_lag_records"))
                        .hasSize(10)
                        .containsOnly(0.0));
    }

    @Test
    void theGapsOfACompactedTopicAreSteppedOver() throws Exception {
        rig = new Rig();
        String users = rig.deployment.topic(Topic.USERS);
        rig.deployment
                .broker()
                .configure(
                        Topic.USERS,
                        Map.of("cleanup.policy", "compact", "segment.ms", "50", "min.cleanable.dirty.ratio", "0.0"));
        var round = new AtomicInteger();
        Rig.patiently().until(() -> {
            String name = "Name " + round.incrementAndGet();
            rig.deployment
                    .broker()
                    .send(IntStream.range(0, 50)
                            .mapToObj(i -> new ProducerRecord<>(
                                    users,
                                    ("user " + i).getBytes(UTF_8),
                                    EventWriter.toJson(new User(new UUID(1, i), name))))
                            .toList());
            return rig.deployment.broker().records(Topic.USERS).size() < 50 * round.get();
        });

        Endpoint ingester = rig.ingesterUnderLoad();

        rig.check.requireAllDelivered("a compacted topic");
        assertThat(rig.deployment.cql("SELECT name FROM $keyspace.users"))
                .extracting(row -> row.getString(0))
                .hasSize(50)
                .containsOnly("Name " + round);
        assertThat(ingester.metric("playlog_records_lost_total")).isZero();
    }

    private void begin(KafkaProducer<byte[], byte[]> producer, Event event) {
        producer.beginTransaction();
        var unused = producer.send(
                new ProducerRecord<>(rig.deployment.topic(Topic.of(event)), 0, null, EventWriter.toJson(event)));
        producer.flush();
    }
}
