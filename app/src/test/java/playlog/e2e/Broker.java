package playlog.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import playlog.kafka.KafkaOptions;
import playlog.kafka.Topic;
import playlog.kafka.Topics;

/** A deployment's topics and consumer group, as a Kafka client sees them. */
public final class Broker implements AutoCloseable {
    private final KafkaOptions kafka;
    private final Admin admin;
    private final Topics topics;
    private KafkaProducer<byte[], byte[]> producer;

    Broker(KafkaOptions kafka) {
        this.kafka = kafka;
        admin = kafka.admin();
        topics = new Topics(kafka, admin);
    }

    public Admin admin() {
        return admin;
    }

    public synchronized KafkaProducer<byte[], byte[]> producer() {
        if (producer == null) {
            producer = kafka.producer(Map.of("batch.size", 512 * 1024, "linger.ms", 20));
        }
        return producer;
    }

    /** Publishes values as they are, without keys. */
    public void publish(Topic topic, String... values) {
        String name = kafka.name(topic);
        send(Stream.of(values)
                .map(value -> new ProducerRecord<byte[], byte[]>(name, value.getBytes(UTF_8)))
                .toList());
    }

    /** Publishes records and returns once the broker has them all. */
    public List<RecordMetadata> send(List<ProducerRecord<byte[], byte[]>> records) {
        var sent = records.stream().map(producer()::send).toList();
        producer().flush();
        List<RecordMetadata> acknowledged = new ArrayList<>();
        try {
            for (var future : sent) {
                acknowledged.add(future.get());
            }
        } catch (InterruptedException | ExecutionException e) {
            throw new IllegalStateException(e);
        }
        return acknowledged;
    }

    public Map<TopicPartition, Long> committed() {
        return kafka
                .await(admin.listConsumerGroupOffsets(kafka.groupId()).partitionsToOffsetAndMetadata())
                .entrySet()
                .stream()
                .collect(toMap(Map.Entry::getKey, entry -> entry.getValue().offset()));
    }

    /** The group's committed offsets, added up. */
    public long committedTotal() {
        return total(committed());
    }

    /** The topic's end offsets, added up. */
    public long endTotal(Topic topic) {
        return total(ends(List.of(topic)));
    }

    public Map<TopicPartition, Long> ends(List<Topic> of) {
        return new HashMap<>(
                topics.offsets(topics.partitions(of.stream().map(kafka::name).toList()), OffsetSpec.latest()));
    }

    /** Sets a topic's properties, and waits until the broker has them. */
    public void configure(Topic topic, Map<String, String> properties) {
        String name = kafka.name(topic);
        topics.alter(name, properties);
        await().untilAsserted(() -> properties.forEach(
                (key, value) -> assertThat(setting(topic, key)).isEqualTo(value)));
    }

    public String setting(Topic topic, String key) {
        return topics.config(kafka.name(topic)).get(key).value();
    }

    public List<ConsumerRecord<byte[], byte[]>> deadLetters() {
        return records(Topic.DEAD_LETTERS);
    }

    /** Everything in a topic. */
    public List<ConsumerRecord<byte[], byte[]>> records(Topic topic) {
        Map<TopicPartition, Long> ends = ends(List.of(topic));
        List<ConsumerRecord<byte[], byte[]>> records = new ArrayList<>();
        try (var consumer = kafka.consumer(Map.of(), new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
            consumer.assign(ends.keySet());
            consumer.seekToBeginning(ends.keySet());
            while (ends.entrySet().stream().anyMatch(end -> consumer.position(end.getKey()) < end.getValue())) {
                consumer.poll(Duration.ofMillis(100)).forEach(records::add);
            }
        }
        return records;
    }

    private static long total(Map<TopicPartition, Long> offsets) {
        return offsets.values().stream().mapToLong(offset -> offset).sum();
    }

    public static String header(ConsumerRecord<?, ?> record, String name) {
        var header = record.headers().lastHeader(name);
        return header == null ? null : new String(header.value(), UTF_8);
    }

    @Override
    public synchronized void close() {
        admin.close(Duration.ZERO);
        if (producer != null) {
            producer.close(Duration.ZERO);
        }
    }
}
