package playlog.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import playlog.e2e.Endpoint;
import playlog.e2e.Program;
import playlog.e2e.Servers;
import playlog.local.LocalCassandra;

@FaultTest
class CassandraFaultIT {
    @AutoClose
    private final Rig rig = new Rig();

    private final DeliveryCheck check = rig.check;
    private final LocalCassandra node = rig.nodes.get(0);

    @Test
    void aKilledNodeLosesNothingAndAnIngesterStartedWithoutItWaits() {
        Endpoint running = rig.ingesterUnderLoad();
        check.traffic().burst(30_000);
        Rig.kill(node);

        Endpoint late = rig.deployment.ingest(Map.of());
        check.requireCommitsToHoldDuring(() -> {
            for (Endpoint ingester : List.of(running, late)) {
                Rig.patiently().until(() -> ingester.get("/readyz").body().equals("waiting for cassandra\n"));
                assertThat(ingester.get("/livez").statusCode()).isEqualTo(200);
            }
        });
        Servers.start(node);

        check.awaitResumption();
        Rig.patiently().until(() -> late.metric("playlog_records_stored_total") > 0);
        check.requireAllDelivered("Cassandra killed, and absent at start");
        assertThat(Servers.batchWarnings(node)).isEmpty();
    }

    @Test
    void aFrozenNodeCausesNoEvictionAndNoGrowth() {
        Duration maxPollInterval = Duration.ofSeconds(DeliveryCheck.LONG_FORM ? 30 : 5);
        Endpoint ingester =
                rig.ingesterUnderLoad("--kafka-property=max.poll.interval.ms=" + maxPollInterval.toMillis());
        double rebalances = ingester.metric("playlog_rebalances_total");
        Program.signal(node.process(), "STOP");

        check.requireCommitsToHoldDuring(() -> {
            check.traffic().burst(300_000);
            Rig.patiently().until(() -> ingester.metric("playlog_paused_partitions") == 10);
            double heap = Rig.liveHeap(ingester);
            double lag = ingester.metric("playlog_lag_records");
            double target = maxPollInterval.multipliedBy(3).toSeconds();
            Rig.patiently()
                    .until(() -> ingester.series("playlog_lag_seconds").max().orElse(0) > target);
            assertThat(Rig.liveHeap(ingester)).isLessThan(heap + 8e6);
            assertThat(ingester.metric("playlog_lag_records")).isGreaterThan(lag);
        });
        Program.signal(node.process(), "CONT");

        check.awaitResumption();
        assertThat(ingester.metric("playlog_rebalances_total")).isEqualTo(rebalances);
        check.requireAllDelivered("Cassandra frozen");
    }

    @Test
    void theLimitFallsWithSlowRepliesAndRecoversAndLostRepliesAreRetried() throws IOException {
        try (var proxy = new CqlProxy(node)) {
            Endpoint ingester = rig.ingesterUnderLoad(proxy.options("--max-requests=24"));
            saturateUntilTheLimitIs(24, ingester);

            proxy.delayReplies(Duration.ofMillis(700));
            Rig.patiently().until(() -> ingester.metric("playlog_requests_limit") <= 4);
            proxy.delayReplies(Duration.ZERO);
            saturateUntilTheLimitIs(24, ingester);
            assertThat(proxy.mostUnanswered()).isBetween(12, 24);

            proxy.dropEvery(40);
            Rig.patiently().until(() -> ingester.metric("playlog_write_retries_total", "timeout") >= 10);
            proxy.dropEvery(0);
            check.awaitResumption();
            check.requireAllDelivered("slow and lost replies");
        }
    }

    @Test
    void aDroppedTableIsAVisibleStallUntilSchemaIsRun() {
        Endpoint ingester = rig.ingester();
        rig.deployment.cql("DROP TABLE $keyspace.tracks_by_user");

        check.traffic().sustain(Rig.STEADY_RATE);
        Rig.patiently().until(() -> ingester.metric("playlog_write_retries_total", "schema") > 50);
        assertThat(ingester.get("/readyz").body()).contains("cassandra");
        assertThat(ingester.program().err()).contains("run `playlog schema`");
        assertThat(ingester.metric("playlog_records_stored_total")).isZero();
        rig.deployment.withSchema();

        check.awaitResumption();
        check.requireAllDelivered("a dropped table");
    }

    @Test
    void monthsAreIndexedAgainAfterTheIndexIsTruncated() {
        rig.ingesterUnderLoad();
        check.traffic().burst(20_000);
        rig.deployment.awaitIngested();

        check.whileCommittedRowsMayBeMissing(() -> {
            rig.deployment.cql("TRUNCATE $keyspace.months_by_user");
            // Several more plays for each user, all in the month that the ingester has cached.
            check.traffic().burst(20_000);
            rig.deployment.awaitIngested();
        });

        check.requireAllDelivered("the month index truncated");
    }

    private void saturateUntilTheLimitIs(int limit, Endpoint ingester) {
        Rig.patiently().until(() -> {
            check.traffic().burst(2_000);
            return ingester.metric("playlog_requests_limit") == limit;
        });
    }
}
