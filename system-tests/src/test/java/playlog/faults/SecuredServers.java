package playlog.faults;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import playlog.app.local.LocalCassandra;
import playlog.app.local.LocalKafka;
import playlog.app.local.Ports;
import playlog.cli.FailureException;
import playlog.fixture.ChildProcess;
import playlog.fixture.Deployment;
import playlog.fixture.ScratchFolders;
import playlog.fixture.TestServers;

/** A Kafka behind SASL_SSL and a Cassandra behind TLS and passwords, with certificates made for this run. */
final class SecuredServers implements AutoCloseable {
    /** Contains characters that are special to a shell, picocli, a properties file and HOCON. */
    static final String SECRET = "qu$$ack ${x}=w0mbat zebr4";

    private static final String USER = "playlog";

    private final Path folder = ScratchFolders.folder("certificates");
    private final Path keystore = keyPair("server");
    private final Path truststore = truststoreOf(keystore);
    private final Path strangerTruststore = truststoreOf(keyPair("stranger"));

    private final LocalKafka kafka = new LocalKafka(
            ScratchFolders.folder("kafka"),
            Ports.free(),
            Map.of(
                    "listener.security.protocol.map",
                    "CLIENT:SASL_SSL,CONTROLLER:PLAINTEXT",
                    "sasl.enabled.mechanisms",
                    "PLAIN",
                    "sasl.mechanism.inter.broker.protocol",
                    "PLAIN",
                    "listener.name.client.plain.sasl.jaas.config",
                    login("\"%s\" user_%s=\"%1$s\"".formatted(SECRET, USER)),
                    "ssl.keystore.location",
                    keystore.toString(),
                    "ssl.keystore.password",
                    SECRET,
                    "ssl.truststore.location",
                    truststore.toString(),
                    "ssl.truststore.password",
                    SECRET));

    private final LocalCassandra cassandra = new LocalCassandra(
            ScratchFolders.folder("cassandra"),
            Ports.free(),
            Map.of(
                    "authenticator",
                    Map.of("class_name", "PasswordAuthenticator"),
                    "client_encryption_options",
                    Map.of(
                            "enabled",
                            true,
                            "optional",
                            false,
                            "keystore",
                            keystore.toString(),
                            "keystore_password",
                            SECRET)));

    void start() {
        TestServers.start(cassandra, kafka);
        try (Deployment superuser =
                deployment().with("CASSANDRA_USERNAME", "cassandra").with("CASSANDRA_PASSWORD", "cassandra")) {
            // The node creates its first role a moment after it opens its port.
            await().atMost(Duration.ofMinutes(1))
                    .ignoreException(FailureException.class)
                    .until(() -> superuser.database() != null);
            superuser.cql("CREATE ROLE %s WITH LOGIN = true AND PASSWORD = '%s'".formatted(USER, SECRET));
        }
    }

    /** A deployment with the right settings, in the form that docs/connections.md shows. */
    Deployment deployment() {
        Path kafkaConfig = file("""
                security.protocol=SASL_SSL
                sasl.mechanism=PLAIN
                sasl.jaas.config=%s
                ssl.truststore.location=%s
                ssl.truststore.password=%s
                """.formatted(login('"' + SECRET + '"'), truststore, SECRET));
        Path cassandraConfig = file("""
                advanced.ssl-engine-factory {
                  truststore-path = "%s"
                  truststore-password = "%s"
                }
                """.formatted(truststore, SECRET));
        return new Deployment(new TestServers(kafka.address(), cassandra.address()))
                .with("PLAYLOG_KAFKA_CONFIG", kafkaConfig.toString())
                .with("PLAYLOG_CASSANDRA_CONFIG", cassandraConfig.toString())
                .with("CASSANDRA_USERNAME", USER)
                .with("CASSANDRA_PASSWORD", SECRET);
    }

    /** The value of {@code sasl.jaas.config}, with the given text after {@code password=}. */
    static String login(String password) {
        return "org.apache.kafka.common.security.plain.PlainLoginModule required username=\"%s\" password=%s;"
                .formatted(USER, password);
    }

    /** A truststore that opens, but holds another server's certificate. */
    Path strangerTruststore() {
        return strangerTruststore;
    }

    Path file(String text) {
        try {
            return Files.writeString(Files.createTempFile(folder, "settings", ".conf"), text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        Stream.of(kafka, cassandra).forEach(server -> server.process().destroyForcibly());
    }

    private Path keyPair(String name) {
        Path store = folder.resolve(name + ".p12");
        keytool(
                store,
                "-genkeypair",
                "-keyalg",
                "EC",
                "-dname",
                "CN=" + name,
                "-ext",
                "san=ip:127.0.0.1,dns:localhost");
        return store;
    }

    private static Path truststoreOf(Path keys) {
        String certificate = keys + ".pem";
        Path store = keys.resolveSibling("trust-" + keys.getFileName());
        keytool(keys, "-exportcert", "-rfc", "-file", certificate);
        keytool(store, "-importcert", "-noprompt", "-file", certificate);
        return store;
    }

    private static void keytool(Path store, String... arguments) {
        String keytool =
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
        List<String> command = new ArrayList<>(List.of(keytool, "-keystore", store.toString(), "-storepass", SECRET));
        command.addAll(List.of(arguments));
        new ChildProcess(Map.of(), command).succeeds();
    }
}
