package playlog.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.kafka.clients.admin.NewTopic;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import playlog.app.local.Ports;
import playlog.fixture.ChildProcess;
import playlog.fixture.Deployment;
import playlog.fixture.StoredRows;
import playlog.fixture.TestServers;
import playlog.kafka.Topic;
import playlog.kafka.TopicAdmin;

class SchemaIT {
    @AutoClose
    private final Deployment deployment = new Deployment(TestServers.shared());

    @Test
    void isSafeToRepeatAndMendsWhatTheServicesRefuse() {
        assertThat(failure("ingest"))
                .contains("Topic " + deployment.topic(Topic.PLAYS) + " is missing", "Run `playlog schema`");
        assertThat(failure("serve")).contains("Keyspace", "is missing", "Run `playlog schema`");
        deployment.withSchema();
        deployment.cql("INSERT INTO $keyspace.users (id, name) VALUES (?, 'Joe')", new UUID(1, 1));
        deployment.broker().configure(Topic.USERS, Map.of("message.timestamp.type", "CreateTime"));
        assertThat(failure("ingest"))
                .contains("has message.timestamp.type=CreateTime", "Run `playlog schema --alter-topics`");

        deployment.withSchema("--alter-topics");

        assertThat(StoredRows.names(deployment, new UUID(1, 1))).containsExactly("Joe");
        assertThat(deployment.broker().ends(List.of(Topic.PLAYS))).hasSize(8);
        new TopicAdmin(deployment.kafka(), deployment.broker().admin()).requireInputs();

        deployment.cql("ALTER TABLE $keyspace.tracks_by_user DROP played_ms");
        assertThat(failure("ingest"))
                .contains(".tracks_by_user does not match schema version 1: it lacks played_ms int");
        deployment.cql("INSERT INTO $keyspace.schema_versions (version) VALUES (2)");
        assertThat(failure("schema")).contains("has schema version 2, and this release knows only 1");
    }

    @Test
    void changesAnExistingTopicOnlyWhereAskedAndListsWhatDiffers() throws Exception {
        String month = Long.toString(Duration.ofDays(30).toMillis());
        createPlays(Map.of("retention.ms", month));

        ChildProcess refusal = deployment.start("schema");
        assertThat(refusal.exit()).isOne();
        assertThat(refusal.out())
                .contains("message.timestamp.type=CreateTime, not LogAppendTime", "retention.ms=" + month);
        assertThat(refusal.err()).contains("--alter-topics");
        assertThat(plays("message.timestamp.type")).isEqualTo("CreateTime");

        deployment.withSchema("--alter-topics");
        await().until(() -> plays("message.timestamp.type").equals("LogAppendTime"));
        assertThat(plays("retention.ms")).isEqualTo(month);
        assertThat(deployment.cql(
                        "SELECT gc_grace_seconds FROM system_schema.tables WHERE keyspace_name = ?",
                        deployment.database().keyspace()))
                .isNotEmpty()
                .allMatch(table -> table.getInt(0) == Duration.ofDays(38).toSeconds());

        deployment.broker().configure(Topic.PLAYS, Map.of("retention.ms", "-1"));
        assertThat(failure("ingest")).contains("gc_grace_seconds", "Run `playlog schema`");
        deployment.withSchema("--topic-retention=2d");
        await().until(() -> plays("retention.ms").equals("172800000"));
    }

    @Test
    void aCompactedPlaysTopicIsRefused() throws Exception {
        createPlays(Map.of("cleanup.policy", "compact,delete", "message.timestamp.type", "LogAppendTime"));

        ChildProcess refusal = deployment.start("schema");

        assertThat(refusal.exit()).isOne();
        assertThat(refusal.out()).contains("cleanup.policy=compact,delete, not delete");
        assertThat(failure("ingest")).contains("cleanup.policy=compact,delete");
        deployment.withSchema("--alter-topics");
        await().until(() -> plays("cleanup.policy").equals("delete"));
        var users =
                new TopicAdmin(deployment.kafka(), deployment.broker().admin()).config(deployment.topic(Topic.USERS));
        assertThat(users.get("cleanup.policy").isDefault())
                .as("left to the broker")
                .isFalse();
    }

    private void createPlays(Map<String, String> settings) throws Exception {
        deployment
                .broker()
                .admin()
                .createTopics(List.of(new NewTopic(deployment.topic(Topic.PLAYS), 1, (short) 1).configs(settings)))
                .all()
                .get();
    }

    private String plays(String setting) {
        return deployment.broker().setting(Topic.PLAYS, setting);
    }

    private String failure(String command) {
        ChildProcess program = deployment.start(
                Map.of("PLAYLOG_INGEST_PORT", "" + Ports.free(), "PLAYLOG_SERVE_PORT", "" + Ports.free()), command);
        assertThat(program.exit(Duration.ofMinutes(1))).as(program::err).isEqualTo(1);
        assertThat(program.err().lines()).hasSize(1);
        return program.err();
    }
}
