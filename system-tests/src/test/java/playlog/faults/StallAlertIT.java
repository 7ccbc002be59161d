package playlog.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import playlog.app.local.LocalCassandra;
import playlog.app.local.Ports;
import playlog.fixture.ChildProcess;
import playlog.fixture.Deployment;
import playlog.fixture.ExternalTools;
import playlog.fixture.Prometheus;
import playlog.fixture.RunningService;
import playlog.fixture.ScratchFolders;
import playlog.fixture.TestServers;
import playlog.kafka.Topic;

@EnabledIfSystemProperty(named = "faults", matches = "short|long")
class StallAlertIT {
    private static final String STALLED = "PlaylogStalled";

    private final UUID user = UUID.randomUUID();
    private Deployment deployment;
    private Prometheus prometheus;

    @Test
    void firesWhileCassandraIsFrozenAndWhenNoIngesterIsLeft() throws IOException {
        ExternalTools.program("prometheus");
        var cassandra = new LocalCassandra(ScratchFolders.folder("cassandra"), Ports.free(), Map.of());
        TestServers.start(cassandra);
        try (var started =
                new Deployment(new TestServers(TestServers.shared().kafka(), cassandra.address())).withSchema()) {
            deployment = started;
            RunningService ingester = deployment.ingest(Map.of());
            prometheus = new Prometheus(Map.of("ingester", ingester.port()));
            whilePlaysArrive(
                    () -> prometheus.values("playlog:records_stored:rate1m > 0").size() == 1 && !isStalled());

            ChildProcess.signal(cassandra.process(), "STOP");
            whilePlaysArrive(this::isStalled);
            double records = value("playlog:lag_records:sum");
            double seconds = value("playlog:lag_seconds:max");
            whilePlaysArrive(
                    () -> value("playlog:lag_records:sum") > records && value("playlog:lag_seconds:max") > seconds);
            assertThat(records).isPositive();
            assertThat(isStalled()).isTrue();

            ChildProcess.signal(cassandra.process(), "CONT");
            whilePlaysArrive(() -> !isStalled());

            ingester.close();
            whilePlaysArrive(this::isStalled);
        } finally {
            cassandra.process().destroyForcibly();
        }
    }

    @AfterEach
    void stop() {
        if (prometheus != null) {
            prometheus.close();
        }
    }

    private void whilePlaysArrive(BooleanSupplier condition) {
        await().atMost(Duration.ofSeconds(90))
                .pollInterval(Duration.ofMillis(200))
                .until(() -> {
                    deployment.broker().publish(Topic.PLAYS, """
                    {"user_id":"%s","timestamp":"%s","title":"Time"}""".formatted(user, Instant.now()));
                    return condition.getAsBoolean();
                });
    }

    private boolean isStalled() {
        return prometheus.firing().contains(STALLED);
    }

    private double value(String signal) {
        return prometheus.values(signal).get(0);
    }
}
