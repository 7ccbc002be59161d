package playlog.kafka;

import static java.util.stream.Collectors.toMap;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.jspecify.annotations.Nullable;
import playlog.service.CatchingUp;
import playlog.service.FailureException;
import playlog.store.Schema;

/** Creates Playlog's topics, and checks that they have the settings its ordering rests on. */
public final class Topics {
    /** Room for the largest record a broker accepts by default, with the dead letter's headers added. */
    public static final int DEAD_LETTER_BYTES = 2 * 1024 * 1024;

    private static final String APPEND_TIME = "LogAppendTime";
    private static final int MAX_REPLICAS = 3;

    private final KafkaOptions kafka;
    private final Admin admin;

    public Topics(KafkaOptions kafka, Admin admin) {
        this.kafka = kafka;
        this.admin = admin;
    }

    /**
     * Creates the missing topics and corrects the settings of the others.
     *
     * @param retention null to keep the one the plays topic has, if it is allowed
     */
    public void create(int partitions, @Nullable Duration retention) {
        Set<String> existing = kafka.await(admin.listTopics().names());
        int replicas = Math.min(
                MAX_REPLICAS, kafka.await(admin.describeCluster().nodes()).size());
        Duration chosen = retention != null ? retention : unchangedRetention(existing);
        List<NewTopic> missing = new ArrayList<>();
        for (Topic topic : Topic.values()) {
            String name = kafka.name(topic);
            Map<String, String> settings = settings(topic, chosen);
            if (existing.contains(name)) {
                if (retention == null) {
                    refuseToDropRecords(name, chosen);
                }
                alter(name, settings);
            } else {
                settings.put(TopicConfig.MIN_IN_SYNC_REPLICAS_CONFIG, replicas == MAX_REPLICAS ? "2" : "1");
                int count = topic == Topic.PLAYS ? partitions : 1;
                missing.add(new NewTopic(name, count, (short) replicas).configs(settings));
            }
        }
        kafka.await(admin.createTopics(missing).all());
        awaitLeaders(missing.stream().map(NewTopic::name).toList());
    }

    /** Throws a failure that names the first input topic that the ingester cannot use. */
    public void requireInputs() {
        Set<String> existing = kafka.await(admin.listTopics().names());
        for (Topic topic : Topic.inputs()) {
            String name = kafka.name(topic);
            if (!existing.contains(name)) {
                throw new FailureException("Topic " + name + " is missing from Kafka. Run `playlog schema`.");
            }
            if (!APPEND_TIME.equals(setting(name, TopicConfig.MESSAGE_TIMESTAMP_TYPE_CONFIG))) {
                throw new FailureException(
                        "Topic %s lacks message.timestamp.type=LogAppendTime, which orders its events. Run `playlog schema` to set it."
                                .formatted(name));
            }
        }
        String catalog = kafka.name(Topic.CATALOG);
        if (partitions(List.of(catalog)).size() != 1) {
            throw new FailureException(
                    "Topic %s must have one partition, so that its events have one order. Delete it and run `playlog schema`."
                            .formatted(catalog));
        }
    }

    public Duration retention(String name) {
        long millis = Long.parseLong(setting(name, TopicConfig.RETENTION_MS_CONFIG));
        return Duration.ofMillis(millis < 0 ? Long.MAX_VALUE : millis);
    }

    public List<TopicPartition> partitions(Collection<String> names) {
        return kafka.await(admin.describeTopics(names).allTopicNames()).values().stream()
                .flatMap(topic ->
                        topic.partitions().stream().map(info -> new TopicPartition(topic.name(), info.partition())))
                .toList();
    }

    /** The offsets that a consumer of committed records would find. */
    public Map<TopicPartition, Long> offsets(Collection<TopicPartition> partitions, OffsetSpec which) {
        return kafka
                .await(admin.listOffsets(
                                partitions.stream().collect(toMap(partition -> partition, partition -> which)),
                                new ListOffsetsOptions(IsolationLevel.READ_COMMITTED))
                        .all())
                .entrySet()
                .stream()
                .collect(toMap(Map.Entry::getKey, found -> found.getValue().offset()));
    }

    /**
     * A broker learns of a new partition a moment after its creation. If it turns away a producer's first batch and takes
     * the second, it refuses the first for good, as out of order.
     */
    private void awaitLeaders(List<String> names) {
        CatchingUp.await(
                () -> offsets(partitions(names), OffsetSpec.latest()),
                failure -> failure.getCause() instanceof UnknownTopicOrPartitionException);
    }

    private Duration unchangedRetention(Set<String> existing) {
        String plays = kafka.name(Topic.PLAYS);
        return existing.contains(plays)
                ? Collections.min(List.of(retention(plays), Schema.REPLAY_WINDOW))
                : Schema.REPLAY_WINDOW;
    }

    private void refuseToDropRecords(String name, Duration retention) {
        if (retention(name).compareTo(retention) <= 0) {
            return;
        }
        List<TopicPartition> partitions = partitions(List.of(name));
        Map<TopicPartition, Long> first = offsets(partitions, OffsetSpec.earliest());
        Map<TopicPartition, Long> end = offsets(partitions, OffsetSpec.latest());
        Map<TopicPartition, Long> firstKept = offsets(
                partitions,
                OffsetSpec.forTimestamp(Instant.now().minus(retention).toEpochMilli()));
        if (partitions.stream()
                .anyMatch(partition -> !Objects.equals(first.get(partition), end.get(partition))
                        && !Objects.equals(first.get(partition), firstKept.get(partition)))) {
            throw new FailureException(
                    "Topic %s holds records older than the %d hours Playlog would keep. Ingest them first, then pass --topic-retention to let them go."
                            .formatted(name, retention.toHours()));
        }
    }

    private static Map<String, String> settings(Topic topic, Duration retention) {
        Map<String, String> settings = new HashMap<>();
        settings.put(TopicConfig.MESSAGE_TIMESTAMP_TYPE_CONFIG, APPEND_TIME);
        settings.put(TopicConfig.RETENTION_MS_CONFIG, Long.toString(retention.toMillis()));
        // Kafka deletes whole segments, so a quiet topic would otherwise keep erased plays twice as long.
        settings.put(
                TopicConfig.SEGMENT_MS_CONFIG, Long.toString(Duration.ofDays(1).toMillis()));
        if (topic == Topic.DEAD_LETTERS) {
            settings.put(TopicConfig.MAX_MESSAGE_BYTES_CONFIG, Integer.toString(DEAD_LETTER_BYTES));
        }
        return settings;
    }

    public void alter(String name, Map<String, String> settings) {
        List<AlterConfigOp> changes = settings.entrySet().stream()
                .map(setting -> new AlterConfigOp(
                        new ConfigEntry(setting.getKey(), setting.getValue()), AlterConfigOp.OpType.SET))
                .toList();
        kafka.await(
                admin.incrementalAlterConfigs(Map.of(resource(name), changes)).all());
    }

    public String setting(String name, String key) {
        Config config = kafka.await(
                        admin.describeConfigs(List.of(resource(name))).all())
                .values()
                .iterator()
                .next();
        return config.get(key).value();
    }

    private static ConfigResource resource(String name) {
        return new ConfigResource(ConfigResource.Type.TOPIC, name);
    }
}
