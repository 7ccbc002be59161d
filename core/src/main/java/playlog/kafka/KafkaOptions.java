package playlog.kafka;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.function.Supplier;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.Deserializer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import playlog.cli.FailureException;
import playlog.cli.KeyValueOptions;
import playlog.cli.UnreachableException;
import playlog.cli.UsageException;

/** Kafka's connection options, and a factory for its clients. */
public final class KafkaOptions {
    /** The properties that at-least-once delivery depends on. */
    private static final Set<String> RESERVED = Set.of(
            "enable.auto.commit",
            "auto.offset.reset",
            "isolation.level",
            "allow.auto.create.topics",
            "acks",
            "enable.idempotence",
            "transactional.id",
            "key.deserializer",
            "value.deserializer",
            "key.serializer",
            "value.serializer");

    private static final String PROTOCOL = AdminClientConfig.SECURITY_PROTOCOL_CONFIG;
    private static final int ADMIN_TIMEOUT_MS = 8_000;

    @Option(
            names = "--kafka-bootstrap-servers",
            paramLabel = "HOST:PORT,...",
            defaultValue = "127.0.0.1:9092",
            description = "Brokers to contact first.")
    private String bootstrapServers;

    @Option(
            names = "--kafka-group-id",
            paramLabel = "NAME",
            defaultValue = "playlog",
            description = "The consumer group that the ingesters share.")
    private String groupId;

    @Option(
            names = "--topic-prefix",
            paramLabel = "TEXT",
            description = "Put before every topic name, so that deployments can share a cluster.")
    private String topicPrefix = "";

    @Option(
            names = "--kafka-config",
            paramLabel = "FILE",
            description = "A file of Kafka client properties, such as those for TLS and SASL.")
    private @Nullable Path configFile;

    @Option(
            names = "--kafka-property",
            paramLabel = "KEY=VALUE",
            description = "A Kafka client property. It wins over the file.")
    private List<String> properties = new ArrayList<>();

    private final TlsProbe plaintext = new TlsProbe();

    public String groupId() {
        return groupId;
    }

    public String topicPrefix() {
        return topicPrefix;
    }

    public String name(Topic topic) {
        return topicPrefix + topic.baseName();
    }

    public Admin admin() {
        Map<String, Object> config = config(Map.of(
                AdminClientConfig.DEFAULT_API_TIMEOUT_MS_CONFIG,
                ADMIN_TIMEOUT_MS,
                AdminClientConfig.REQUEST_TIMEOUT_MS_CONFIG,
                ADMIN_TIMEOUT_MS / 2));
        return create(() -> Admin.create(config));
    }

    /** A producer whose acknowledgements mean that every in-sync replica has the record. */
    public KafkaProducer<byte[], byte[]> producer(Map<String, Object> tuning) {
        Map<String, Object> config = config(tuning);
        config.put(ProducerConfig.ACKS_CONFIG, "all");
        config.put(ProducerConfig.ENABLE_IDEMPOTENCE_CONFIG, true);
        return create(() -> new KafkaProducer<>(config, new ByteArraySerializer(), new ByteArraySerializer()));
    }

    /** A consumer that never commits, skips records or reads aborted ones by itself. */
    public <K, V> KafkaConsumer<K, V> consumer(
            Map<String, Object> tuning, Deserializer<K> keys, Deserializer<V> values) {
        Map<String, Object> config = config(tuning);
        config.put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, false);
        config.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "none");
        config.put(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed");
        config.put(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, false);
        return create(() -> new KafkaConsumer<>(config, keys, values));
    }

    /** The client properties that the user passed through. */
    public Map<String, String> passedThrough() {
        Map<String, String> passed = new TreeMap<>();
        if (configFile != null) {
            Properties file = new Properties();
            try (Reader reader = Files.newBufferedReader(configFile)) {
                file.load(reader);
            } catch (IOException | IllegalArgumentException e) {
                throw new FailureException("Cannot read --kafka-config " + configFile + " (" + e + ").", e);
            }
            file.stringPropertyNames().forEach(key -> passed.put(key, file.getProperty(key)));
        }
        passed.putAll(KeyValueOptions.parse("--kafka-property", properties));
        for (String key : passed.keySet()) {
            if (RESERVED.contains(key)) {
                throw new UsageException(
                        "The Kafka property " + key + " cannot be set: the delivery promise rests on it. Remove it.");
            }
            if (key.equals(ConsumerConfig.GROUP_ID_CONFIG)) {
                throw new UsageException("The Kafka property group.id cannot be set. Use --kafka-group-id.");
            }
        }
        if (!passed.containsKey(PROTOCOL) && passed.keySet().stream().anyMatch(key -> key.matches("(ssl|sasl)\\..*"))) {
            throw new UsageException(
                    "The Kafka client ignores ssl.* and sasl.* without security.protocol. Set it to SSL, SASL_SSL or SASL_PLAINTEXT.");
        }
        return passed;
    }

    /** Waits for an admin call, and explains its failure. */
    public <T> T await(KafkaFuture<T> call) {
        try {
            return call.get();
        } catch (ExecutionException e) {
            throw explain(requireNonNullElse(e.getCause(), e));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new UnreachableException("Interrupted while waiting for Kafka.", e);
        }
    }

    /** A client's failure as one line with a remedy. */
    public FailureException explain(Throwable failure) {
        return KafkaErrors.explain(failure, bootstrapServers);
    }

    private Map<String, Object> config(Map<String, Object> tuning) {
        Map<String, Object> config = new HashMap<>(tuning);
        config.put(AdminClientConfig.BOOTSTRAP_SERVERS_CONFIG, bootstrapServers);
        config.put(AdminClientConfig.ENABLE_METRICS_PUSH_CONFIG, false);
        config.putAll(passedThrough());
        return config;
    }

    private <T> T create(Supplier<T> client) {
        BoundedDecompression.install();
        if (!passedThrough().getOrDefault(PROTOCOL, "").toUpperCase(Locale.ROOT).contains("SSL")) {
            plaintext.require(bootstrapServers);
        }
        try {
            return client.get();
        } catch (KafkaException e) {
            throw explain(e);
        }
    }
}
