package playlog.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import org.apache.kafka.clients.consumer.CooperativeStickyAssignor;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import playlog.fixture.RunningService;
import playlog.kafka.KafkaOptions;
import playlog.kafka.Topic;

@FaultTest
class GroupFaultIT {
    @AutoClose
    private final FaultHarness harness = new FaultHarness();

    private final AtLeastOnceCheck check = harness.check;

    @ParameterizedTest
    @ValueSource(strings = {"classic", "consumer"})
    void membersComeAndGoWhileWritesAreInFlight(String protocol) throws IOException {
        joinAndLeave(harness, protocol);
    }

    static void joinAndLeave(FaultHarness harness, String protocol) throws IOException {
        AtLeastOnceCheck check = harness.check;
        String protocolOption = "--kafka-property=group.protocol=" + protocol;
        try (var proxy = new CqlProxy(harness.nodes.get(0))) {
            RunningService staying = harness.ingesterUnderLoad(
                    proxy.options(protocolOption, "--cassandra-setting=basic.request.timeout=60s", "--buffer-mib=2"));
            proxy.delayReplies(Duration.ofSeconds(12));
            check.traffic().burst(AtLeastOnceCheck.LONG_FORM ? 50_000 : 20_000);
            FaultHarness.patiently()
                    .until(() -> proxy.unanswered() > 0 && staying.metric("playlog_paused_partitions") >= 8);

            // Partitions leave the paused member and return to it, while its old writes are still unanswered.
            RunningService visitor = harness.ingester(protocolOption);
            FaultHarness.patiently().until(() -> visitor.metric("playlog_records_stored_total") > 0);
            visitor.program().signal("TERM");
            visitor.program().succeeds();
            FaultHarness.patiently().until(() -> staying.metric("playlog_paused_partitions") >= 8);
            proxy.delayReplies(Duration.ZERO);
            check.awaitProgress();

            check.traffic().burst(AtLeastOnceCheck.LONG_FORM ? 500_000 : 20_000);
            RunningService successor = harness.ingester(protocolOption);
            FaultHarness.patiently().until(() -> successor.metric("playlog_records_stored_total") > 0);
            staying.program().signal("TERM");
            staying.program().succeeds();
            check.requireAllDelivered("members joining and leaving, " + protocol + " protocol");
        }
    }

    @Test
    void fiftyRebalancesLeaveNoSeriesAndNoMemoryBehind() {
        RunningService ingester = harness.ingesterUnderLoad("--kafka-property=heartbeat.interval.ms=50");
        try (var visitor = visitor()) {
            FaultHarness.patiently().until(() -> {
                visitor.poll(Duration.ofMillis(50));
                return ingester.series("playlog_lag_records").count()
                                == 10 - visitor.assignment().size()
                        && !visitor.assignment().isEmpty();
            });
        }
        FaultHarness.patiently()
                .until(() -> ingester.series("playlog_lag_records").count() == 10);
        long series = ownSeries(ingester);
        double heap = FaultHarness.liveHeap(ingester);
        double rebalances = ingester.metric("playlog_rebalances_total");

        while (ingester.metric("playlog_rebalances_total") < rebalances + 50) {
            try (var visitor = visitor()) {
                while (visitor.assignment().isEmpty()) {
                    visitor.poll(Duration.ofMillis(20));
                }
            }
        }

        check.requireAllDelivered("50 rebalances");
        FaultHarness.patiently()
                .untilAsserted(() -> assertThat(ownSeries(ingester)).isEqualTo(series));
        assertThat(ingester.get("/metrics").body().lines())
                .noneMatch(line -> line.startsWith("kafka_") && line.contains("partition=\""));
        FaultHarness.awaitHeapBelow(ingester, heap + 8e6);
    }

    /** A member that takes partitions and commits nothing. */
    private KafkaConsumer<byte[], byte[]> visitor() {
        KafkaOptions kafka = harness.deployment.kafka();
        var visitor = kafka.consumer(
                Map.of(
                        "group.id",
                        kafka.groupId(),
                        "heartbeat.interval.ms",
                        50,
                        "fetch.max.wait.ms",
                        20,
                        "partition.assignment.strategy",
                        CooperativeStickyAssignor.class.getName()),
                new ByteArrayDeserializer(),
                new ByteArrayDeserializer());
        visitor.subscribe(Topic.inputs().stream().map(kafka::name).toList());
        return visitor;
    }

    /** The JVM's and the Kafka client's series also appear with time alone. */
    private static long ownSeries(RunningService ingester) {
        return ingester.get("/metrics")
                .body()
                .lines()
                .filter(line -> line.startsWith("playlog_"))
                .count();
    }
}
