package playlog.app.local;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.kafka.common.Uuid;

/** One Kafka node that is both broker and controller. */
public final class LocalKafka extends LocalServer {
    private static final Path JAVA = Path.of(System.getProperty("java.home"), "bin", "java");

    private final Properties settings = new Properties();

    /** The overrides are broker properties. */
    public LocalKafka(Path folder, int port, Map<String, String> overrides) {
        super("Kafka", folder, Ports.LOOPBACK, port);
        String controller = Ports.LOOPBACK + ":" + Ports.free();
        settings.putAll(Map.of(
                "node.id", "1",
                "process.roles", "broker,controller",
                "controller.quorum.voters", "1@" + controller,
                "controller.listener.names", "CONTROLLER",
                "inter.broker.listener.name", "CLIENT",
                "listeners", "CLIENT://" + address() + ",CONTROLLER://" + controller,
                "listener.security.protocol.map", "CLIENT:PLAINTEXT,CONTROLLER:PLAINTEXT",
                "log.dirs", data().toString()));
        settings.putAll(Map.of(
                "offsets.topic.replication.factor", "1",
                "offsets.topic.num.partitions", "1",
                "transaction.state.log.replication.factor", "1",
                "transaction.state.log.min.isr", "1",
                "transaction.state.log.num.partitions", "1",
                "group.initial.rebalance.delay.ms", "0",
                "log.cleaner.dedupe.buffer.size", "16777216",
                // A misspelt topic should fail, not swallow plays.
                "auto.create.topics.enable", "false"));
        settings.putAll(overrides);
    }

    @Override
    Process launch() throws IOException, InterruptedException {
        String config = folder().resolve("server.properties").toString();
        try (OutputStream file = Files.newOutputStream(Path.of(config))) {
            settings.store(file, null);
        }
        List<String> options = List.of("-Xmx512m", "-XX:+UseSerialGC", "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn");
        if (!Files.exists(data().resolve("meta.properties"))) {
            Process format = java(
                    JAVA,
                    options,
                    "kafka.tools.StorageTool",
                    "format",
                    "-t",
                    Uuid.randomUuid().toString(),
                    "-c",
                    config);
            if (format.waitFor() != 0) {
                throw failure("could not format its storage");
            }
        }
        return java(JAVA, options, "kafka.Kafka", config);
    }

    private Path data() {
        return folder().resolve("data");
    }
}
