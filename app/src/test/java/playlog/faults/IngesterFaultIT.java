package playlog.faults;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.kafka.common.GroupState;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import playlog.e2e.Endpoint;
import playlog.e2e.Program;
import playlog.kafka.KafkaOptions;
import playlog.kafka.Topic;

@FaultTest
class IngesterFaultIT {
    private static final Duration STOP_DEADLINE = Duration.ofSeconds(30);

    @AutoClose
    private final Rig rig = new Rig();

    private final DeliveryCheck check = rig.check;

    @Test
    void theCheckCatchesAnEarlyCommit() throws IOException {
        try (var proxy = new CqlProxy(rig.nodes.get(0));
                var early =
                        Sabotage.ingester(rig.deployment, "Span", "unfinished.get() == 0", "true", proxy.options())) {
            early.awaitReady();
            proxy.delayReplies(Duration.ofSeconds(4));
            check.traffic().burst(10_000);
            rig.deployment.awaitIngested();
        }

        DeliveryCheck.Tally tally = check.finish();

        assertThat(tally.earlyCommits()).isPositive();
        assertThat(tally.lost()).isPositive();
    }

    @Test
    void survivesBeingKilledAtSeededMoments() {
        var moments = new Random(7);
        int kills = DeliveryCheck.LONG_FORM ? 50 : 3;
        check.traffic().sustain(DeliveryCheck.LONG_FORM ? 10_000 : Rig.STEADY_RATE);
        // The first successor waits out the session timeout. The others take over their forerunner's membership at
        // once.
        Endpoint ingester = rig.ingester();
        check.awaitProgress();

        for (int kill = 0; kill < kills; kill++) {
            check.traffic().burst(moments.nextInt(DeliveryCheck.LONG_FORM ? 120_000 : 30_000));
            check.awaitMoreTraffic(moments.nextInt(3_000));
            ingester.close();
            ingester = rig.deployment.ingest(Map.of(), "--kafka-property=group.instance.id=only");
            check.awaitResumption();
        }
        if (DeliveryCheck.LONG_FORM) {
            check.traffic().burst(Math.max(0, 5_200_000 - check.sent()));
        }

        check.requireAllDelivered(kills + " kills");
    }

    @Test
    void sigtermCommitsEverythingItHasRead() {
        Endpoint ingester = rig.ingester();
        check.traffic().burst(60_000);
        Rig.patiently().until(() -> ingester.metric("playlog_records_consumed_total") == 60_000);

        ingester.program().signal("TERM");

        assertThat(ingester.program().exit(STOP_DEADLINE)).isZero();
        assertThat(rig.deployment.broker().committed())
                .containsAllEntriesOf(rig.deployment.broker().ends(List.of(Topic.PLAYS)));
        check.requireAllDelivered("SIGTERM");
    }

    @Test
    void sigtermDuringAnOutageExitsInTime() {
        Endpoint ingester = rig.ingesterUnderLoad();
        Program.signal(rig.nodes.get(0).process(), "STOP");

        check.requireCommitsToHoldDuring(() -> {
            check.awaitMoreTraffic(2_000);
            ingester.program().signal("TERM");
            assertThat(ingester.program().exit(STOP_DEADLINE)).isZero();
        });
        assertThat(ingester.program().err())
                .contains("Cassandra takes no writes")
                .doesNotContain("takes writes again");

        Program.signal(rig.nodes.get(0).process(), "CONT");
        rig.ingester();
        check.requireAllDelivered("SIGTERM in an outage");
    }

    @Test
    void sigtermDuringARebalanceExitsInTimeAndAFrozenMemberComesBackHarmlessly() {
        Endpoint leaving = rig.ingesterUnderLoad();
        Endpoint frozen = rig.ingester();
        Rig.patiently().until(() -> frozen.metric("playlog_records_stored_total") > 0);
        frozen.program().signal("STOP");
        // The rebalance that this one starts cannot end until the frozen member's session does.
        Endpoint joining = rig.ingester();
        Rig.patiently().until(() -> groupState() == GroupState.PREPARING_REBALANCE);

        leaving.program().signal("TERM");

        assertThat(leaving.program().exit(STOP_DEADLINE)).isZero();
        check.awaitProgress();
        frozen.program().signal("CONT");
        joining.program().signal("TERM");
        joining.program().succeeds();
        check.awaitResumption();
        check.requireAllDelivered("SIGTERM in a rebalance, SIGSTOP past the session timeout");
    }

    @Test
    void anErrorAnywhereInThePipelineEndsTheProcess() throws IOException {
        check.traffic().sustain(Rig.STEADY_RATE);
        // On the poll thread, the driver's thread and the dead letters' thread. Reactor rethrows the second kind.
        Map<String, String> places = Map.of(
                "Decoder", "claim.add(span, fetch.next());",
                "Ingester", "coalescer.release(batch);",
                "DeadLetters", "producer.flush();");

        for (var place : places.entrySet()) {
            for (String error : List.of("AssertionError", "StackOverflowError")) {
                String planted = "if (true) throw new " + error + "(\"planted\");" + place.getValue();
                try (var broken = Sabotage.ingester(
                        rig.deployment,
                        place.getKey(),
                        place.getValue(),
                        planted,
                        "--kafka-property=group.instance.id=only")) {
                    assertThat(broken.program().exit(Duration.ofSeconds(60)))
                            .as(error + " in " + place.getKey())
                            .isEqualTo(1);
                    assertThat(broken.program().err()).contains("planted");
                }
            }
        }

        rig.ingester("--kafka-property=group.instance.id=only");
        check.requireAllDelivered("an Error in the pipeline");
    }

    private GroupState groupState() {
        KafkaOptions kafka = rig.deployment.kafka();
        return kafka.await(rig.deployment
                        .broker()
                        .admin()
                        .describeConsumerGroups(List.of(kafka.groupId()))
                        .all())
                .get(kafka.groupId())
                .groupState();
    }
}
