package playlog.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.datastax.oss.driver.api.core.cql.Row;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;
import playlog.app.Variables;
import playlog.event.Event;
import playlog.kafka.EventProducer;
import playlog.kafka.KafkaOptions;
import playlog.kafka.Topic;
import playlog.local.Ports;
import playlog.store.CassandraOptions;
import playlog.store.Database;

/** One Playlog with its own keyspace, topics and consumer group, run as real processes. */
public final class Deployment implements AutoCloseable {
    private static final AtomicInteger COUNT = new AtomicInteger();
    private static Deployment shared;

    private final Map<String, String> environment = new HashMap<>();
    private final List<AutoCloseable> opened = new CopyOnWriteArrayList<>();
    private Broker broker;
    private Database database;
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
    public synchronized Deployment with(String variable, String value) {
        environment.put(variable, value);
        broker = null;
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
        return Variables.read(new KafkaOptions(), environment);
    }

    public synchronized Broker broker() {
        if (broker == null) {
            broker = closedLater(new Broker(kafka()));
        }
        return broker;
    }

    public synchronized Database database() {
        if (database == null) {
            database = closedLater(Variables.read(new CassandraOptions(), environment)
                    .connect(Map.of("basic.request.timeout", "30s"), null));
        }
        return database;
    }

    /** Runs CQL in which {@code $keyspace} stands for this deployment's. */
    public List<Row> cql(String cql, Object... values) {
        return database().session().execute(database().qualify(cql), values).all();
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
        Map<TopicPartition, Long> ends = broker().ends(Topic.inputs());
        ends.values().removeIf(end -> end == 0);
        await().atMost(limit).pollInterval(Duration.ofMillis(50)).untilAsserted(() -> {
            Map<TopicPartition, Long> committed = broker().committed();
            ends.forEach((partition, end) -> assertThat(committed.getOrDefault(partition, 0L))
                    .as("committed in %s", partition)
                    .isGreaterThanOrEqualTo(end));
        });
    }

    @Override
    public void close() {
        for (AutoCloseable resource : opened) {
            try {
                resource.close();
            } catch (Exception e) {
                throw new IllegalStateException(e);
            }
        }
    }

    private Endpoint listening(String command, Map<String, String> variables, String... options) {
        int port = Ports.free();
        return new Endpoint(start(variables, prepend(command, prepend("--port=" + port, options))), port);
    }

    private <T extends AutoCloseable> T closedLater(T resource) {
        opened.add(resource);
        return resource;
    }

    private static String[] prepend(String first, String... rest) {
        return Stream.concat(Stream.of(first), Stream.of(rest)).toArray(String[]::new);
    }
}
