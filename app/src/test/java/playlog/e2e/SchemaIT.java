package playlog.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import playlog.kafka.Topic;
import playlog.kafka.Topics;
import playlog.local.Ports;

class SchemaIT {
    @AutoClose
    private final Deployment deployment = new Deployment(Servers.shared());

    @Test
    void isSafeToRepeatAndMendsWhatTheServicesRefuse() {
        assertThat(failure("ingest"))
                .contains("Topic " + deployment.topic(Topic.PLAYS) + " is missing", "Run `playlog schema`");
        assertThat(failure("serve")).contains("Keyspace", "is missing", "Run `playlog schema`");
        deployment.withSchema();
        deployment.cql("INSERT INTO $keyspace.users (id, name) VALUES (?, 'Joe')", new UUID(1, 1));
        deployment.broker().configure(Topic.USERS, Map.of("message.timestamp.type", "CreateTime"));
        assertThat(failure("ingest")).contains("lacks message.timestamp.type=LogAppendTime", "Run `playlog schema`");

        deployment.withSchema();

        assertThat(Stored.names(deployment, new UUID(1, 1))).containsExactly("Joe");
        assertThat(deployment.broker().ends(List.of(Topic.PLAYS))).hasSize(8);
        new Topics(deployment.kafka(), deployment.broker().admin()).requireInputs();

        deployment.cql("ALTER TABLE $keyspace.tracks_by_user DROP played_ms");
        assertThat(failure("ingest"))
                .contains(".tracks_by_user does not match schema version 1: it lacks played_ms int");
        deployment.cql("INSERT INTO $keyspace.schema_versions (version) VALUES (2)");
        assertThat(failure("schema")).contains("has schema version 2, and this release knows only 1");
    }

    @Test
    void willNotShortenAnExistingTopicsRetentionPastItsRecords() throws Exception {
        String plays = deployment.topic(Topic.PLAYS);
        deployment
                .broker()
                .admin()
                .createTopics(List.of(new NewTopic(plays, 1, (short) 1).configs(Map.of("retention.ms", "-1"))))
                .all()
                .get();
        deployment
                .broker()
                .send(List.of(new ProducerRecord<>(
                        plays, 0, Instant.now().minus(Duration.ofDays(8)).toEpochMilli(), null, new byte[1])));
        var topics = new Topics(deployment.kafka(), deployment.broker().admin());

        assertThatThrownBy(() -> topics.create(8, null)).hasMessageContaining("holds records older than the 168 hours");

        assertThat(topics.retention(plays)).isGreaterThan(Duration.ofDays(365));
    }

    private String failure(String command) {
        Program program = deployment.start(
                Map.of("PLAYLOG_INGEST_PORT", "" + Ports.free(), "PLAYLOG_SERVE_PORT", "" + Ports.free()), command);
        assertThat(program.exit(Duration.ofMinutes(1))).as(program::err).isEqualTo(1);
        assertThat(program.err().lines()).hasSize(1);
        return program.err();
    }
}
