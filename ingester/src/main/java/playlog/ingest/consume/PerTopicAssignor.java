package playlog.ingest.consume;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerPartitionAssignor.Subscription;
import org.apache.kafka.clients.consumer.CooperativeStickyAssignor;
import org.apache.kafka.common.PartitionInfo;
import org.apache.kafka.common.TopicPartition;

/**
 * Kafka's cooperative sticky assignment, for each topic apart. Over all topics together it could give one ingester a busy source
 * and another the idle {@code plays}. It keeps that assignor's name, so a group may have both.
 */
public final class PerTopicAssignor extends CooperativeStickyAssignor {
    @Override
    public Map<String, List<TopicPartition>> assignPartitions(
            Map<String, List<PartitionInfo>> topics, Map<String, Subscription> members) {
        Map<String, List<TopicPartition>> assignment = new HashMap<>();
        members.keySet().forEach(member -> assignment.put(member, new ArrayList<>()));
        topics.forEach((topic, partitions) -> {
            Map<String, Subscription> readers =
                    Maps.filterValues(members, member -> member.topics().contains(topic));
            super.assignPartitions(
                            Map.of(topic, partitions),
                            Map.copyOf(Maps.transformValues(readers, member -> narrowed(member, topic))))
                    .forEach((member, share) ->
                            requireNonNull(assignment.get(member)).addAll(share));
        });
        return assignment;
    }

    private static Subscription narrowed(Subscription member, String topic) {
        return new Subscription(
                List.of(topic),
                member.userData() == null ? null : member.userData().duplicate(),
                member.ownedPartitions().stream()
                        .filter(owned -> owned.topic().equals(topic))
                        .toList(),
                member.generationId().orElse(DEFAULT_GENERATION),
                member.rackId());
    }
}
