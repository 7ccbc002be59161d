package playlog.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleSupplier;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import playlog.app.local.LocalCassandra;
import playlog.fixture.ChildProcess;
import playlog.fixture.RunningService;
import playlog.fixture.TestServers;

@FaultTest
class CassandraFaultIT {
    @AutoClose
    private final FaultHarness harness = new FaultHarness();

    private final AtLeastOnceCheck check = harness.check;
    private final LocalCassandra node = harness.nodes.get(0);

    @Test
    void aKilledNodeLosesNothingAndAnIngesterStartedWithoutItWaits() {
        killTheNode(harness);
    }

    static void killTheNode(FaultHarness harness) {
        AtLeastOnceCheck check = harness.check;
        LocalCassandra node = harness.nodes.get(0);
        RunningService running = harness.ingesterUnderLoad();
        check.traffic().burst(AtLeastOnceCheck.LONG_FORM ? 30_000 : 10_000);
        FaultHarness.kill(node);

        RunningService late = harness.deployment.ingest(Map.of());
        check.requireCommitsToHoldDuring(() -> {
            for (RunningService ingester : List.of(running, late)) {
                FaultHarness.patiently()
                        .until(() -> ingester.get("/readyz").body().equals("waiting for cassandra\n"));
                assertThat(ingester.get("/livez").statusCode()).isEqualTo(200);
            }
        });
        TestServers.start(node);

        check.awaitResumption();
        FaultHarness.patiently().until(() -> late.metric("playlog_records_stored_total") > 0);
        check.requireAllDelivered("Cassandra killed, and absent at start");
        assertThat(TestServers.batchWarnings(node)).isEmpty();
    }

    @Test
    void aFrozenNodeCausesNoEvictionAndNoGrowth() {
        Duration maxPollInterval = Duration.ofSeconds(AtLeastOnceCheck.LONG_FORM ? 30 : 3);
        RunningService ingester = harness.ingesterUnderLoad(
                "--kafka-property=max.poll.interval.ms=" + maxPollInterval.toMillis(),
                "--buffer-mib=" + (AtLeastOnceCheck.LONG_FORM ? 80 : 4));
        double rebalances = ingester.metric("playlog_rebalances_total");
        ChildProcess.signal(node.process(), "STOP");

        check.requireCommitsToHoldDuring(() -> {
            check.traffic().burst(AtLeastOnceCheck.LONG_FORM ? 300_000 : 80_000);
            FaultHarness.patiently().until(() -> ingester.metric("playlog_paused_partitions") >= 8);
            // Partitions also pause for a busy write thread, before the buffer and Kafka's client have filled.
            awaitMoreLag(ingester, maxPollInterval);
            double heap = FaultHarness.liveHeap(ingester);
            double lag = ingester.metric("playlog_lag_records");
            awaitMoreLag(ingester, maxPollInterval.multipliedBy(2));
            // The heap steps up once, by 5 to 10 MB, in the freeze's first seconds.
            FaultHarness.awaitHeapBelow(ingester, heap + 12e6);
            assertThat(ingester.metric("playlog_lag_records")).isGreaterThan(lag);
        });
        ChildProcess.signal(node.process(), "CONT");

        check.awaitResumption();
        assertThat(ingester.metric("playlog_rebalances_total")).isEqualTo(rebalances);
        check.requireAllDelivered("Cassandra frozen");
    }

    @Test
    void theLimitFallsWithSlowRepliesAndRecoversAndLostRepliesAreRetried() throws IOException {
        try (var proxy = new CqlProxy(node)) {
            RunningService ingester = harness.ingesterUnderLoad(
                    proxy.options("--max-requests=24", "--cassandra-setting=basic.request.timeout=2s"));
            saturateUntilTheLimitIs(24, ingester);

            proxy.delayReplies(Duration.ofMillis(700));
            FaultHarness.patiently().until(() -> ingester.metric("playlog_requests_limit") <= 4);
            proxy.delayReplies(Duration.ZERO);
            saturateUntilTheLimitIs(24, ingester);
            assertThat(proxy.mostUnanswered()).isBetween(12, 24);

            proxy.dropEvery(40);
            FaultHarness.patiently().until(() -> ingester.metric("playlog_write_retries_total", "timeout") >= 10);
            proxy.dropEvery(0);
            check.awaitResumption();
            check.requireAllDelivered("slow and lost replies");
        }
    }

    @Test
    void aDroppedTableIsAVisibleStallUntilSchemaIsRun() {
        RunningService ingester = harness.ingester();
        harness.deployment.cql("DROP TABLE $keyspace.tracks_by_user");

        check.traffic().sustain(FaultHarness.STEADY_RATE);
        FaultHarness.patiently().until(() -> ingester.metric("playlog_write_retries_total", "schema") > 50);
        assertThat(ingester.get("/readyz").body()).contains("cassandra");
        assertThat(ingester.program().err()).contains("run `playlog schema`");
        assertThat(ingester.metric("playlog_records_stored_total")).isZero();
        harness.deployment.withSchema();

        check.awaitResumption();
        check.requireAllDelivered("a dropped table");
    }

    @Test
    void monthsAreIndexedAgainAfterTheIndexIsTruncated() {
        harness.ingesterUnderLoad();
        check.traffic().burst(6_000);
        harness.deployment.awaitIngested();

        check.whileCommittedRowsMayBeMissing(() -> {
            harness.deployment.cql("TRUNCATE $keyspace.months_by_user");
            // Several more plays for each user, all in the month that the ingester has cached.
            check.traffic().burst(10_000);
            harness.deployment.awaitIngested();
        });

        check.requireAllDelivered("the month index truncated");
    }

    private static void awaitMoreLag(RunningService ingester, Duration more) {
        DoubleSupplier lag = () -> ingester.series("playlog_lag_seconds").max().orElse(0);
        double target = lag.getAsDouble() + more.toSeconds();
        FaultHarness.patiently().until(() -> lag.getAsDouble() > target);
    }

    private void saturateUntilTheLimitIs(int limit, RunningService ingester) {
        FaultHarness.patiently().until(() -> {
            check.traffic().burst(2_000);
            return ingester.metric("playlog_requests_limit") == limit;
        });
    }
}
