package playlog.ingest;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import playlog.cassandra.CassandraOptions;
import playlog.cassandra.KeyspaceSession;
import playlog.cassandra.plays.Retention;
import playlog.cassandra.schema.SchemaValidator;
import playlog.cassandra.schema.TombstoneLifetime;
import playlog.cli.Converters;
import playlog.format.UserIds;
import playlog.ingest.buffer.Lanes;
import playlog.ingest.consume.ByteLimitedDeserializer;
import playlog.ingest.consume.ConsumerDefaults;
import playlog.ingest.consume.LagMonitor;
import playlog.ingest.consume.PollLoop;
import playlog.ingest.deadletter.DeadLetterPublisher;
import playlog.ingest.decode.RecordDecoder;
import playlog.ingest.decode.SourceDecoder;
import playlog.ingest.offsets.GroupKeyspace;
import playlog.ingest.source.Source;
import playlog.ingest.source.SourceFile;
import playlog.ingest.source.SourceOption;
import playlog.ingest.source.SourceReader;
import playlog.ingest.source.SourceTopics;
import playlog.ingest.source.format.SourceFormat;
import playlog.ingest.source.registry.RegistryOptions;
import playlog.ingest.write.AdaptiveLimiter;
import playlog.kafka.KafkaOptions;
import playlog.kafka.Topic;
import playlog.kafka.TopicAdmin;
import playlog.runtime.FatalErrors;
import playlog.runtime.Health;
import playlog.runtime.HealthRoutes;
import playlog.runtime.Service;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;
import reactor.netty.DisposableServer;

/** {@code playlog ingest}: checks its servers, wires the pipeline and runs it. */
@Command(name = "ingest", description = "Store events from Kafka in Cassandra. Run more of these to scale.")
public final class IngestCommand implements Service {
    private static final Logger LOG = LoggerFactory.getLogger(IngestCommand.class);

    /** One thread keeps up with far more requests than one poll thread can decode. */
    private static final Map<String, Object> DRIVER_TUNING = Map.of("advanced.netty.io-group.size", 1);

    private static final Duration EXPIRY_NOTICE = Duration.ofDays(730);

    @Option(
            names = "--host",
            paramLabel = "HOST",
            defaultValue = "127.0.0.1",
            description = "Where health and metrics listen.")
    private String host;

    @Option(
            names = "--port",
            paramLabel = "PORT",
            converter = Converters.Port.class,
            defaultValue = "8081",
            description = "The port for health and metrics.")
    private int port;

    @Mixin
    private IngestOptions options;

    @Mixin
    private SourceOption sourceOption;

    @Mixin
    private RegistryOptions registry;

    @Mixin
    private KafkaOptions kafka;

    @Mixin
    private CassandraOptions cassandra;

    @Override
    public void serve() throws InterruptedException {
        FatalErrors.onReactorErrors();
        Duration retention = options.retention();
        long bufferBytes = options.bufferBytes();
        List<SourceFile> sourceFiles = sourceOption.read();
        if (sourceFiles.stream().anyMatch(file -> file.format() != SourceFormat.JSON)) {
            // Reports a wrong option before the wait for the servers.
            registry.client();
        }
        Scheduler writeThread = Schedulers.newSingle("write", true);
        AdaptiveLimiter limiter =
                new AdaptiveLimiter(options.maxRequests(), options.slowRequest(), writeThread::schedule);
        Health health = new Health("kafka", "cassandra");
        HealthRoutes routes = new HealthRoutes(health);
        IngestMetrics metrics = new IngestMetrics(routes.meters());
        metrics.watch(limiter, options.maxRequests());

        DisposableServer server = routes.listen(host, port);
        try (Admin admin = Health.waitFor(() -> checkedKafka(sourceFiles));
                DeadLetterPublisher deadLetters = new DeadLetterPublisher(kafka, metrics)) {
            health.watch("kafka", () -> true);
            try (CassandraStorage storage =
                    SchemaValidator.open(() -> cassandra.connect(DRIVER_TUNING, routes.meters()), database -> {
                        TombstoneLifetime.requireLongEnough(
                                database, new TopicAdmin(kafka, admin).longestInputRetention());
                        new GroupKeyspace(kafka, admin, database).requireOurs();
                        return CassandraStorage.prepare(
                                database, retention(database, retention), limiter, writeThread, metrics);
                    })) {
                List<Input> inputs = inputs(sourceFiles, storage.userIds(), health);
                inputs.forEach(metrics::watch);
                SourceDecoder sources = new SourceDecoder(storage.retention(), metrics);
                Lanes lanes = new Lanes(
                        inputs,
                        storage.writers(),
                        sources,
                        deadLetters,
                        bufferBytes,
                        options.maxRequests(),
                        writeThread);
                metrics.watch(lanes);
                PollLoop pollLoop = pollLoop(inputs, admin, storage, lanes, metrics);
                try (LagMonitor lag = new LagMonitor(kafka, admin, pollLoop.partitions(), routes.meters())) {
                    health.watch("kafka", () -> lag.kafkaAnswers() && !deadLetters.isStalled());
                    health.watch("cassandra", storage::takesWrites);
                    LOG.info(
                            "Ingesting into keyspace {}. Health and metrics are on {}:{}.",
                            cassandra.keyspace(),
                            host,
                            port);
                    new IngestPipeline(
                                    pollLoop,
                                    new RecordDecoder(storage.userIds(), storage.retention(), sources, metrics),
                                    lanes,
                                    writeThread)
                            .run();
                }
            }
        } catch (KafkaException e) {
            throw kafka.explain(e);
        } finally {
            server.dispose();
        }
    }

    private List<Input> inputs(List<SourceFile> files, UserIds ids, Health health) {
        List<Source> sources = files.stream()
                .map(file -> new Source(new SourceReader(file, ids, registry::client)))
                .toList();
        health.watch(
                "schema registry",
                () -> sources.stream()
                        .noneMatch(source -> source.awaitsRegistry().get()));
        health.watch(
                "a correct source mapping",
                () -> sources.stream().noneMatch(source -> source.check().hasFailed()));
        return Stream.concat(
                        Topic.inputs().stream().map(topic -> new Input(kafka.name(topic), topic)),
                        sources.stream().map(Input::new))
                .toList();
    }

    private PollLoop pollLoop(
            List<Input> inputs, Admin admin, CassandraStorage storage, Lanes lanes, IngestMetrics metrics) {
        GroupKeyspace group = new GroupKeyspace(kafka, admin, storage.database());
        ByteLimitedDeserializer deserializer = new ByteLimitedDeserializer();
        KafkaConsumer<byte[], byte[]> consumer =
                kafka.consumer(ConsumerDefaults.of(kafka, group.clientId()), deserializer, deserializer);
        metrics.watch(consumer);

        return new PollLoop(
                consumer,
                deserializer,
                inputs,
                group.name(),
                group::requireOurs,
                lanes::isFull,
                storage.checks(),
                metrics);
    }

    private static Retention retention(KeyspaceSession database, @Nullable Duration period) {
        Retention retention = Retention.on(database, period);
        if (period != null && retention.expiry(Instant.now().plus(EXPIRY_NOTICE)) == null) {
            LOG.warn(
                    "This Cassandra stores no expiry past {}, so plays that begin after {} will be kept for good. "
                            + "With storage_compatibility_mode: NONE they expire too.",
                    retention.lastExpiry(),
                    retention.lastExpiry().minus(period));
        }
        return retention;
    }

    private Admin checkedKafka(List<SourceFile> sources) {
        Admin admin = kafka.admin();
        try {
            new TopicAdmin(kafka, admin).requireInputs();
            sources.forEach(source -> SourceTopics.require(source, kafka, admin));
            return admin;
        } catch (RuntimeException e) {
            admin.close(Duration.ZERO);
            throw e;
        }
    }
}
