package playlog.app.dev;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import playlog.app.local.Jdk17Locator;
import playlog.app.local.LocalCassandra;
import playlog.app.local.LocalKafka;
import playlog.app.local.LocalServer;
import playlog.app.local.Ports;
import playlog.cli.Converters;
import playlog.cli.FailureException;
import playlog.cli.UsageException;
import playlog.cli.UserIdOption;
import playlog.kafka.EventProducer;
import playlog.kafka.KafkaOptions;
import playlog.kafka.Topic;
import playlog.load.workload.DemoData;
import playlog.runtime.Service;

/** {@code playlog dev}: the servers as child JVMs, and the ingester and the API as threads of this one. */
@Command(name = "dev", description = "Run Kafka, Cassandra, the ingester and the API on this machine, without Docker.")
public final class DevCommand implements Service {
    @Option(names = "--demo", description = "Add sample users, a small catalog and a trickle of plays.")
    private boolean demo;

    @Option(
            names = "--data-dir",
            paramLabel = "DIR",
            defaultValue = ".playlog",
            description = "Where the data and the servers' logs stay.")
    private Path dataDir;

    @Option(
            names = "--kafka-port",
            paramLabel = "PORT",
            converter = Converters.Port.class,
            defaultValue = "9092",
            description = "Kafka's port.")
    private int kafkaPort;

    @Option(
            names = "--cassandra-port",
            paramLabel = "PORT",
            converter = Converters.Port.class,
            defaultValue = "9042",
            description = "Cassandra's CQL port.")
    private int cassandraPort;

    @Option(
            names = "--api-port",
            paramLabel = "PORT",
            converter = Converters.Port.class,
            defaultValue = "8080",
            description = "The API's port.")
    private int apiPort;

    @Option(
            names = "--ingester-port",
            paramLabel = "PORT",
            converter = Converters.Port.class,
            defaultValue = "8081",
            description = "The port for the ingester's health and metrics.")
    private int ingesterPort;

    @Mixin
    private UserIdOption userIds;

    @Spec
    private CommandSpec spec;

    @Override
    public void serve() throws InterruptedException {
        requireFree(kafkaPort, "--kafka-port");
        requireFree(cassandraPort, "--cassandra-port");
        requireFree(apiPort, "--api-port");
        requireFree(ingesterPort, "--ingester-port");
        Jdk17Locator.find();
        PrintWriter out = spec.commandLine().getOut();
        try (LockedDataDirectory folder = new LockedDataDirectory(dataDir);
                LocalKafka kafka = new LocalKafka(folder.resolve("kafka"), kafkaPort, Map.of());
                LocalCassandra cassandra = new LocalCassandra(folder.resolve("cassandra"), cassandraPort, Map.of());
                ServiceSupervisor supervisor = new ServiceSupervisor(environment(kafka, cassandra))) {
            out.printf("Starting Cassandra and Kafka, with their data in %s%n", dataDir.toAbsolutePath());
            cassandra.start();
            kafka.start();
            kafka.awaitReady();
            cassandra.awaitReady();
            supervisor.watch(kafka);
            supervisor.watch(cassandra);

            out.println("Creating or upgrading the schema, and starting the ingester and the API");
            supervisor.run("schema");
            supervisor.start("ingest", ingesterPort);
            supervisor.start("serve", apiPort);
            supervisor.awaitReady(ingesterPort, apiPort);
            KafkaOptions kafkaOptions = supervisor.kafkaOptions();
            if (demo) {
                startDemo(supervisor, kafkaOptions);
            }
            out.print(welcome(kafka, cassandra, kafkaOptions.name(Topic.PLAYS)));
            out.flush();
            supervisor.awaitFailure();
        }
    }

    private void startDemo(ServiceSupervisor supervisor, KafkaOptions kafka) {
        EventProducer producer = new EventProducer(kafka);
        DemoData demo = new DemoData(producer);
        demo.publishPast();
        supervisor.start("demo", () -> {
            try (producer) {
                demo.trickle();
            } catch (FailureException e) {
                spec.commandLine().getErr().println("The demo's plays have stopped. " + e.getMessage());
            }
        });
    }

    private static void requireFree(int port, String option) {
        if (port == 0) {
            throw new UsageException(option + " must be above 0.");
        }
        if (!Ports.isFree(port)) {
            throw new FailureException(
                    "Port %d is taken. Stop what uses it, or choose another with %s.".formatted(port, option));
        }
    }

    /** The user's settings apply, except those that say how to reach other servers. */
    private Map<String, String> environment(LocalServer kafka, LocalServer cassandra) {
        Map<String, String> environment = new HashMap<>(System.getenv());
        environment
                .keySet()
                .removeIf(name ->
                        name.matches("PLAYLOG_(KAFKA|CASSANDRA|SCHEMA)_.*|CASSANDRA_(LOCAL_DC|USERNAME|PASSWORD)"));
        if (userIds.given() != null) {
            environment.put("PLAYLOG_USER_IDS", userIds.given().toString());
        }
        environment.put("KAFKA_BOOTSTRAP_SERVERS", kafka.address());
        environment.put("CASSANDRA_CONTACT_POINTS", cassandra.address());
        return environment;
    }

    private String welcome(LocalServer kafka, LocalServer cassandra, String topic) {
        String api = "http://127.0.0.1:" + apiPort;
        String user = demo ? DemoData.USER_ID.toString() : "12345678-aaaa-bbbb-cccc-123456789abc";
        return """

                Playlog is ready. Ctrl-C stops it.

                  Kafka      %1$s
                  Cassandra  %2$s
                  API        %3$s
                  Metrics    http://127.0.0.1:%4$d/metrics

                Publish a play (or pipe it to `playlog import -`):
                  echo '{"user_id":"%5$s","timestamp":"%6$s","title":"Time","performer":"Pink Floyd"}' | kcat -P -b %1$s -t %7$s

                Read it back:
                  curl %3$s/v1/users/%5$s/plays

                Browse:
                  %3$s/#/users/%5$s

                """.formatted(
                        kafka.address(),
                        cassandra.address(),
                        api,
                        ingesterPort,
                        user,
                        Instant.now().truncatedTo(ChronoUnit.SECONDS),
                        topic);
    }
}
