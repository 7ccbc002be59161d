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
import playlog.e2e.Deployment;
import playlog.e2e.Endpoint;
import playlog.e2e.Installed;
import playlog.e2e.Program;
import playlog.e2e.Prometheus;
import playlog.e2e.Scratch;
import playlog.e2e.Servers;
import playlog.kafka.Topic;
import playlog.local.LocalCassandra;
import playlog.local.Ports;

@EnabledIfSystemProperty(named = "faults", matches = "short|long")
class StallAlertIT {
    private static final String STALLED = "PlaylogStalled";

    private final UUID user = UUID.randomUUID();
    private Deployment deployment;
    private Prometheus prometheus;

    @Test
    void firesWhileCassandraIsFrozenAndWhenNoIngesterIsLeft() throws IOException {
        Installed.program("prometheus");
        var cassandra = new LocalCassandra(Scratch.folder("cassandra"), Ports.free(), Map.of());
        Servers.start(cassandra);
        try (var started = new Deployment(new Servers(Servers.shared().kafka(), cassandra.address())).withSchema()) {
            deployment = started;
            Endpoint ingester = deployment.ingest(Map.of());
            prometheus = new Prometheus(Map.of("ingester", ingester.port()));
            whilePlaysArrive(
                    () -> prometheus.values("playlog:records_stored:rate1m > 0").size() == 1 && !isStalled());

            Program.signal(cassandra.process(), "STOP");
            whilePlaysArrive(this::isStalled);
            double records = value("playlog:lag_records:sum");
            double seconds = value("playlog:lag_seconds:max");
            whilePlaysArrive(
                    () -> value("playlog:lag_records:sum") > records && value("playlog:lag_seconds:max") > seconds);
            assertThat(records).isPositive();
            assertThat(isStalled()).isTrue();

            Program.signal(cassandra.process(), "CONT");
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
