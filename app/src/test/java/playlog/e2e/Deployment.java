package playlog.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.datastax.oss.driver.api.core.cql.Row;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;
import playlog.event.Event;
import playlog.kafka.EventProducer;
import playlog.kafka.KafkaOptions;
import playlog.kafka.Topic;
import playlog.kafka.Topics;
import playlog.local.Ports;
import playlog.store.CassandraOptions;
import playlog.store.Database;

/** One Playlog with its own keyspace, topics and consumer group, run as real processes. */
public final class Deployment implements AutoCloseable {
    private static final AtomicInteger COUNT = new AtomicInteger();
    private static Deployment shared;

    private final Map<String, String> environment = new HashMap<>();
    private final List<AutoCloseable> opened = new CopyOnWriteArrayList<>();
    private Admin admin;
    private Database database;
    private KafkaProducer<byte[], byte[]> producer;
    private Endpoint api;

    /** Nothing exists or runs yet. */
    public Deployment(Servers servers) {
        String name = "test" + COUNT.incrementAndGet();
        environment.put("KAFKA_BOOTSTRAP_SERVERS", servers.kafka());
        environment.put("CASSANDRA_CONTACT_POINTS", servers.cassandra());
        environment.put("CASSANDRA_KEYSPACE", name);
        environment.put("KAFKA_GROUP_ID", name);
        environment.put("PLAYLOG_TOPIC_PREFIX", name + "-");
    }

    /** A deployment with an ingester and the API running, for tests that need only users of their own. */
    public static synchronized Deployment shared() {
        if (shared == null) {
            Deployment deployment = new Deployment(Servers.shared()).withSchema();
            Runtime.getRuntime().addShutdownHook(new Thread(deployment::close));
            Map<String, String> farZone = Map.of("PLAYLOG_JAVA_OPTS", "-Duser.timezone=Pacific/Kiritimati");
            Endpoint ingester = deployment.ingest(farZone);
            deployment.api = deployment.serve(farZone).awaitReady();
            ingester.awaitReady();
            shared = deployment;
        }
        return shared;
    }

    /** Sets a variable for everything started afterwards. */
    public Deployment with(String variable, String value) {
        environment.put(variable, value);
        return this;
    }

    public Deployment withSchema(String... options) {
        start(Map.of(), prepend("schema", options)).succeeds();
        return this;
    }

    /** Starts a {@code playlog} command with this deployment's variables and the given ones. */
    public Program start(Map<String, String> variables, String... arguments) {
        Map<String, String> all = new HashMap<>(environment);
        all.putAll(variables);
        return closedLater(Program.playlog(all, arguments));
    }

    public Program start(String... arguments) {
        return start(Map.of(), arguments);
    }

    /** Starts an ingester without waiting for it. */
    public Endpoint ingest(Map<String, String> variables, String... options) {
        return listening("ingest", variables, options);
    }

    /** Starts the API without waiting for it. */
    public Endpoint serve(Map<String, String> variables, String... options) {
        return listening("serve", variables, options);
    }

    /** The API with default settings, started on first use. */
    public synchronized Endpoint api() {
        if (api == null) {
            api = serve(Map.of()).awaitReady();
        }
        return api;
    }

    public String topic(Topic topic) {
        return kafka().name(topic);
    }

    public Map<String, String> environment() {
        return Map.copyOf(environment);
    }

    public KafkaOptions kafka() {
        return options(new KafkaOptions());
    }

    public synchronized Admin admin() {
        if (admin == null) {
            admin = closedLater(kafka().admin());
        }
        return admin;
    }

    public synchronized Database database() {
        if (database == null) {
            database =
                    closedLater(options(new CassandraOptions()).connect(Map.of("basic.request.timeout", "30s"), null));
        }
        return database;
    }

    /** Runs CQL in which {@code $keyspace} stands for this deployment's. */
    public List<Row> cql(String cql, Object... values) {
        return database().session().execute(database().qualify(cql), values).all();
    }

    public synchronized KafkaProducer<byte[], byte[]> producer() {
        if (producer == null) {
            var created = kafka().producer(Map.of("batch.size", 512 * 1024, "linger.ms", 20));
            closedLater(() -> created.close(Duration.ZERO));
            producer = created;
        }
        return producer;
    }

    /** Publishes values as they are, without keys. */
    public void publish(Topic topic, String... values) {
        String name = topic(topic);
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

    /** Publishes events keyed by user, and waits until the ingesters have committed them. */
    public void store(Iterable<? extends Event> events) {
        try (var publisher = new EventProducer(kafka())) {
            events.forEach(publisher::send);
            publisher.flush();
        }
        awaitIngested();
    }

    public void store(Event... events) {
        store(List.of(events));
    }

    /** Waits until the group has committed everything published so far. */
    public void awaitIngested() {
        awaitIngested(Duration.ofMinutes(2));
    }

    public void awaitIngested(Duration limit) {
        Map<TopicPartition, Long> ends = ends(Topic.inputs());
        ends.values().removeIf(end -> end == 0);
        await().atMost(limit).pollInterval(Duration.ofMillis(50)).untilAsserted(() -> {
            Map<TopicPartition, Long> committed = committed();
            ends.forEach((partition, end) -> assertThat(committed.getOrDefault(partition, 0L))
                    .as("committed in %s", partition)
                    .isGreaterThanOrEqualTo(end));
        });
    }

    public Map<TopicPartition, Long> committed() {
        KafkaOptions kafka = kafka();
        return kafka
                .await(admin().listConsumerGroupOffsets(kafka.groupId()).partitionsToOffsetAndMetadata())
                .entrySet()
                .stream()
                .collect(toMap(Map.Entry::getKey, entry -> entry.getValue().offset()));
    }

    public Map<TopicPartition, Long> ends(List<Topic> of) {
        var topics = new Topics(kafka(), admin());
        return new HashMap<>(
                topics.offsets(topics.partitions(of.stream().map(this::topic).toList()), OffsetSpec.latest()));
    }

    /** Sets a topic's properties, and waits until the broker has them. */
    public void configure(Topic topic, Map<String, String> properties) {
        var resource = new ConfigResource(ConfigResource.Type.TOPIC, topic(topic));
        var changes = properties.entrySet().stream()
                .map(entry ->
                        new AlterConfigOp(new ConfigEntry(entry.getKey(), entry.getValue()), AlterConfigOp.OpType.SET))
                .toList();
        kafka().await(admin().incrementalAlterConfigs(Map.of(resource, changes)).all());
        await().until(() -> {
            var config = kafka().await(
                            admin().describeConfigs(List.of(resource)).all())
                    .get(resource);
            return properties.entrySet().stream()
                    .allMatch(entry ->
                            entry.getValue().equals(config.get(entry.getKey()).value()));
        });
    }

    public List<ConsumerRecord<byte[], byte[]>> deadLetters() {
        return records(Topic.DEAD_LETTERS);
    }

    /** Everything in a topic. */
    public List<ConsumerRecord<byte[], byte[]>> records(Topic topic) {
        Map<TopicPartition, Long> ends = ends(List.of(topic));
        List<ConsumerRecord<byte[], byte[]>> records = new ArrayList<>();
        try (var consumer = kafka().consumer(Map.of(), new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
            consumer.assign(ends.keySet());
            consumer.seekToBeginning(ends.keySet());
            while (ends.entrySet().stream().anyMatch(end -> consumer.position(end.getKey()) < end.getValue())) {
                consumer.poll(Duration.ofMillis(100)).forEach(records::add);
            }
        }
        return records;
    }

    public static String header(ConsumerRecord<?, ?> record, String name) {
        var header = record.headers().lastHeader(name);
        return header == null ? null : new String(header.value(), UTF_8);
    }

    @Override
    public void close() {
        for (AutoCloseable resource : opened) {
            try {
                if (resource instanceof Admin client) {
                    client.close(Duration.ZERO);
                } else {
                    resource.close();
                }
            } catch (Exception e) {
                throw new IllegalStateException(e);
            }
        }
    }

    private Endpoint listening(String command, Map<String, String> variables, String... options) {
        int port = Ports.free();
        return new Endpoint(start(variables, prepend(command, prepend("--port=" + port, options))), port);
    }

    private <T> T options(T options) {
        var command = new CommandLine(options).setInterpolateVariables(false);
        command.setDefaultValueProvider(argument -> {
            String name = ((OptionSpec) argument)
                    .longestName()
                    .substring(2)
                    .toUpperCase(Locale.ROOT)
                    .replace('-', '_');
            return environment.getOrDefault(name, environment.get("PLAYLOG_" + name));
        });
        command.parseArgs();
        return options;
    }

    private <T extends AutoCloseable> T closedLater(T resource) {
        opened.add(resource);
        return resource;
    }

    private static String[] prepend(String first, String... rest) {
        return Stream.concat(Stream.of(first), Stream.of(rest)).toArray(String[]::new);
    }
}
