package playlog.ingester;

import java.time.Duration;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.KafkaException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import playlog.kafka.KafkaOptions;
import playlog.kafka.Topics;
import playlog.service.Crash;
import playlog.service.Health;
import playlog.service.Probes;
import playlog.service.Service;
import playlog.store.CassandraOptions;
import playlog.store.Database;
import playlog.store.Retention;
import playlog.store.SchemaCheck;
import reactor.netty.DisposableServer;

/** {@code playlog ingest}: checks its servers, wires the pipeline and runs it. */
@Command(name = "ingest", description = "Store events from Kafka in Cassandra. Run more of these to scale.")
public final class IngestCommand implements Service {
    private static final Logger LOG = LoggerFactory.getLogger(IngestCommand.class);

    /** One thread keeps up with far more requests than one poll thread can decode. */
    private static final Map<String, Object> DRIVER_TUNING = Map.of("advanced.netty.io-group.size", 1);

    @Option(
            names = "--host",
            paramLabel = "HOST",
            defaultValue = "127.0.0.1",
            description = "Where health and metrics listen.")
    private String host;

    @Option(
            names = "--port",
            paramLabel = "PORT",
            defaultValue = "8081",
            description = "The port for health and metrics.")
    private int port;

    @Mixin
    private IngestOptions options;

    @Mixin
    private KafkaOptions kafka;

    @Mixin
    private CassandraOptions cassandra;

    private record Store(Database database, Writer writer) {}

    @Override
    public void serve() throws InterruptedException {
        Crash.onReactorErrors();
        Retention retention = options.retention();
        ConcurrencyLimit limit = new ConcurrencyLimit(options.maxRequests(), options.slowRequest());
        Capacity capacity = new Capacity(options.bufferBytes());
        Health health = new Health("kafka", "cassandra");
        Probes probes = new Probes(health);
        IngestMetrics metrics = new IngestMetrics(probes.meters());
        metrics.watch(limit, options.maxRequests(), capacity);

        DisposableServer server = probes.listen(host, port);
        try (Admin admin = Health.waitFor(this::checkedKafka);
                DeadLetters deadLetters = new DeadLetters(kafka, metrics)) {
            health.watch("kafka", () -> true);
            Store store = SchemaCheck.open(() -> cassandra.connect(DRIVER_TUNING, probes.meters()), database -> {
                Durability.warnAboutCommitLog(database);
                return new Store(database, new Writer(database, retention, limit, deadLetters, metrics));
            });
            PollLoop pollLoop = new PollLoop(kafka, metrics);
            try (Database database = store.database();
                    LagMonitor lag = new LagMonitor(kafka, admin, pollLoop.claims(), probes.meters())) {
                health.watch("kafka", () -> lag.kafkaAnswers() && !deadLetters.isStalled());
                health.watch(
                        "cassandra",
                        () -> database.isConnected() && !store.writer().isStalled());
                LOG.info(
                        "Ingesting into keyspace {}. Health and metrics are on {}:{}.",
                        database.keyspace(),
                        host,
                        port);
                new Ingester(
                                pollLoop,
                                new Decoder(retention, metrics),
                                new Coalescer(capacity, options.maxRequests()),
                                store.writer(),
                                options.maxRequests())
                        .run();
            }
        } catch (KafkaException e) {
            throw kafka.explain(e);
        } finally {
            server.dispose();
        }
    }

    private Admin checkedKafka() {
        Admin admin = kafka.admin();
        try {
            Topics topics = new Topics(kafka, admin);
            topics.requireInputs();
            Durability.warnAboutRetention(kafka, topics);
            return admin;
        } catch (RuntimeException e) {
            admin.close(Duration.ZERO);
            throw e;
        }
    }
}
