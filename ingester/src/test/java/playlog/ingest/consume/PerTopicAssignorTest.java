package playlog.ingest.consume;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Maps;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerPartitionAssignor.Subscription;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.PartitionInfo;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;

class PerTopicAssignorTest {
    private static final List<String> TOPICS = List.of("catalog", "plays", "source", "users");

    @Test
    void aSecondIngesterGetsHalfOfEachTopicOnceTheFirstHasGivenItUp() {
        var alone = assign(Map.of("first", List.of()));
        var revoking = assign(Map.of("first", alone.get("first"), "second", List.of()));
        assertThat(revoking.get("second")).isEmpty();
        var settled = assign(revoking);
        assertThat(settled.get("first")).containsExactlyInAnyOrderElementsOf(revoking.get("first"));
        assertThat(settled.get("second"))
                .extracting(TopicPartition::topic)
                .containsExactlyInAnyOrder("plays", "plays", "plays", "plays", "source", "source", "source", "source");
    }

    private static Map<String, List<TopicPartition>> assign(Map<String, List<TopicPartition>> owned) {
        Map<String, List<PartitionInfo>> partitions = Maps.toMap(
                TOPICS,
                topic -> IntStream.range(0, topic.matches("plays|source") ? 8 : 1)
                        .mapToObj(i -> new PartitionInfo(topic, i, null, new Node[0], new Node[0]))
                        .toList());
        return new PerTopicAssignor()
                .assignPartitions(
                        partitions,
                        Maps.transformValues(owned, own -> new Subscription(TOPICS, null, own, 1, Optional.empty())));
    }
}
