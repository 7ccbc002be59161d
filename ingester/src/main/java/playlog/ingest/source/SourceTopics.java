package playlog.ingest.source;

import java.util.List;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import playlog.cli.FailureException;
import playlog.cli.UsageException;
import playlog.kafka.KafkaOptions;
import playlog.kafka.Topic;
import playlog.kafka.TopicAdmin;

/** Checks that a source's topic can be read without losing plays. It changes nothing. */
public final class SourceTopics {
    private static final Logger LOG = LoggerFactory.getLogger(SourceTopics.class);

    private SourceTopics() {}

    /** The topic's partitions. */
    public static List<TopicPartition> require(SourceFile source, KafkaOptions kafka, Admin admin) {
        if (Stream.of(Topic.values()).map(kafka::name).anyMatch(source.topic()::equals)) {
            throw new UsageException("%s names %s, which is one of Playlog's own topics. Give those a --topic-prefix."
                    .formatted(source.path(), source.topic()));
        }
        TopicAdmin topics = new TopicAdmin(kafka, admin);
        List<TopicPartition> partitions = partitions(source, topics);
        if (!source.uniqueKeys() && isCompacted(source, topics)) {
            throw new FailureException(
                    "Source %s is compacted, so Kafka keeps only the last play of each key. If each play has its own key, add `unique_keys: true` to %s."
                            .formatted(source.topic(), source.path()));
        }
        return partitions;
    }

    private static List<TopicPartition> partitions(SourceFile source, TopicAdmin topics) {
        try {
            return topics.partitions(List.of(source.topic()));
        } catch (FailureException e) {
            if (e.getCause() instanceof UnknownTopicOrPartitionException) {
                throw new FailureException(
                        "Source %s is missing from Kafka. Check the topic in %s."
                                .formatted(source.topic(), source.path()),
                        e);
            }
            if (e.getCause() instanceof TopicAuthorizationException) {
                throw new FailureException(
                        "Kafka denies access to source %s. Grant Read and Describe on it.".formatted(source.topic()),
                        e);
            }
            throw e;
        }
    }

    private static boolean isCompacted(SourceFile source, TopicAdmin topics) {
        try {
            ConfigEntry policy = topics.config(source.topic()).get(TopicConfig.CLEANUP_POLICY_CONFIG);
            return policy != null && String.valueOf(policy.value()).contains(TopicConfig.CLEANUP_POLICY_COMPACT);
        } catch (FailureException e) {
            if (!(e.getCause() instanceof TopicAuthorizationException)) {
                throw e;
            }
            LOG.info(
                    "Cannot check that source {} is not compacted, for lack of the DescribeConfigs permission.",
                    source.topic());
            return false;
        }
    }
}
