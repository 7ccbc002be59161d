package playlog.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import playlog.app.local.LocalKafka;
import playlog.app.local.Ports;
import playlog.fixture.ChildProcess;
import playlog.fixture.Deployment;
import playlog.fixture.PlaybackEncoder;
import playlog.fixture.RunningService;
import playlog.fixture.ScratchFolders;
import playlog.fixture.StoredRows;
import playlog.fixture.TestServers;
import playlog.kafka.Topic;
import playlog.model.Play;
import playlog.model.PlayKey;

/** The permissions that docs/sources.md lists are enough. */
@FaultTest
class SourceAclIT {
    @AutoClose
    private final LocalKafka kafka = new LocalKafka(
            ScratchFolders.folder("kafka"),
            Ports.free(),
            Map.of(
                    "listener.security.protocol.map",
                    "CLIENT:SASL_PLAINTEXT,CONTROLLER:PLAINTEXT",
                    "sasl.enabled.mechanisms",
                    "PLAIN",
                    "sasl.mechanism.inter.broker.protocol",
                    "PLAIN",
                    "listener.name.client.plain.sasl.jaas.config",
                    login(
                            "admin",
                            " user_admin=admin user_ingester=ingester user_previewer=previewer user_retrier=retrier"),
                    "authorizer.class.name",
                    "org.apache.kafka.metadata.authorizer.StandardAuthorizer",
                    "super.users",
                    "User:admin;User:ANONYMOUS"));

    @Test
    void anIngesterThatMayOnlyReadAndDescribeTheSourceStoresIt() throws IOException {
        TestServers.start(kafka);
        try (var deployment = new Deployment(
                new TestServers(kafka.address(), TestServers.shared().cassandra()))) {
            as("admin").forEach(deployment::with);
            PlaybackEncoder encoder = PlaybackEncoder.json();
            String file = deployment.withSchema().withSource(encoder.mapping()).toString();
            Play play = new Play(
                    UUID.randomUUID(), new PlayKey(Instant.parse("2024-03-10T12:00:00Z"), "Time", "", "", 0, 0));
            deployment.broker().publish(deployment.playsTopic(), new String(encoder.encode(play), UTF_8), "not a play");

            for (Topic own : Topic.inputs()) {
                allow(
                        deployment,
                        "ingester",
                        ResourceType.TOPIC,
                        deployment.topic(own),
                        AclOperation.READ,
                        AclOperation.DESCRIBE_CONFIGS);
            }
            allow(
                    deployment,
                    "ingester",
                    ResourceType.TOPIC,
                    deployment.topic(Topic.DEAD_LETTERS),
                    AclOperation.WRITE,
                    AclOperation.DESCRIBE_CONFIGS);
            allow(deployment, "ingester", ResourceType.GROUP, deployment.kafka().groupId(), AclOperation.READ);
            ChildProcess denied = deployment.ingest(as("ingester")).program();
            assertThat(denied.exit()).isOne();
            assertThat(denied.err()).contains("Grant Read and Describe");

            for (String user : List.of("ingester", "previewer")) {
                allow(
                        deployment,
                        user,
                        ResourceType.TOPIC,
                        deployment.playsTopic(),
                        AclOperation.READ,
                        AclOperation.DESCRIBE);
            }
            RunningService ingester = deployment.ingest(as("ingester")).awaitReady();
            deployment.awaitIngested();
            assertThat(StoredRows.plays(deployment, play.userId())).containsExactly(play);
            assertThat(deployment.broker().deadLetters()).hasSize(1);
            await().until(() -> ingester.series("playlog_lag_records", deployment.playsTopic())
                            .count()
                    == 8);
            assertThat(deployment
                            .start(as("previewer"), "preview", file)
                            .succeeds()
                            .out())
                    .contains("Plays: 1");

            allow(deployment, "retrier", ResourceType.TOPIC, deployment.topic(Topic.DEAD_LETTERS), AclOperation.READ);
            allow(deployment, "retrier", ResourceType.TOPIC, deployment.topic(Topic.PLAYS), AclOperation.WRITE);
            allow(
                    deployment,
                    "retrier",
                    ResourceType.GROUP,
                    deployment.kafka().groupId() + "-dead-letters",
                    AclOperation.READ);
            assertThat(deployment
                            .start(as("retrier"), "dead-letters", "retry", "--source=" + file)
                            .succeeds()
                            .out())
                    .contains("Still rejected: 1");
        }
    }

    private static void allow(
            Deployment deployment, String user, ResourceType type, String name, AclOperation... operations) {
        var resource = new ResourcePattern(type, name, PatternType.LITERAL);
        deployment
                .kafka()
                .await(deployment
                        .broker()
                        .admin()
                        .createAcls(Stream.of(operations)
                                .map(operation -> new AclBinding(
                                        resource,
                                        new AccessControlEntry(
                                                "User:" + user, "*", operation, AclPermissionType.ALLOW)))
                                .toList())
                        .all());
    }

    private static Map<String, String> as(String user) throws IOException {
        Path settings = Files.writeString(
                ScratchFolders.folder("login").resolve("kafka.properties"),
                "security.protocol=SASL_PLAINTEXT\nsasl.mechanism=PLAIN\nsasl.jaas.config=" + login(user, ""));
        return Map.of("PLAYLOG_KAFKA_CONFIG", settings.toString());
    }

    private static String login(String user, String more) {
        return "org.apache.kafka.common.security.plain.PlainLoginModule required username=%s password=%1$s%s;"
                .formatted(user, more);
    }
}
