package playlog.app;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.datastax.oss.driver.api.core.DriverException;
import com.datastax.oss.driver.api.core.metadata.Node;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.clients.admin.Admin;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import playlog.cassandra.CassandraOptions;
import playlog.cassandra.KeyspaceSession;
import playlog.cassandra.schema.Migrations;
import playlog.cassandra.schema.Schema;
import playlog.cassandra.schema.SchemaSetup;
import playlog.cassandra.schema.SchemaValidator;
import playlog.cassandra.schema.TableOptions;
import playlog.cassandra.schema.TombstoneLifetime;
import playlog.cassandra.search.NameIndexBuilder;
import playlog.cli.FailureException;
import playlog.cli.StatusLine;
import playlog.cli.UnreachableException;
import playlog.cli.UsageException;
import playlog.cli.UserIdOption;
import playlog.format.UserIdType;
import playlog.kafka.KafkaOptions;
import playlog.kafka.TopicSetup;

/** {@code playlog schema}. Concurrent schema changes are unsafe in Cassandra, so no service makes any. */
@Command(name = "schema", description = "Create or upgrade the keyspace, tables and topics. Safe to repeat.")
final class SchemaCommand implements Runnable {
    private static final int MAX_DEFAULT_REPLICAS = 3;
    private static final Pattern REPLICAS = Pattern.compile("\\s*(.+):([1-9]\\d?)\\s*");
    private static final Map<String, Object> DRIVER_TUNING = Map.of(
            "basic.request.timeout",
            "30s",
            "advanced.control-connection.schema-agreement.timeout",
            "60s",
            "advanced.metadata.schema.debouncer.window",
            "1ms");

    @Option(
            names = "--replication",
            paramLabel = "DC:N,...",
            split = ",",
            description = "Replicas in each data centre. Unless given, one per local node, up to 3.")
    private List<String> replication = new ArrayList<>();

    @Option(
            names = "--partitions",
            paramLabel = "N",
            defaultValue = "8",
            description = "Partitions of a new plays topic: the most ingesters that can share its work.")
    private int partitions;

    @Option(
            names = "--topic-retention",
            paramLabel = "DURATION",
            description = "How long Kafka keeps events, in existing topics too. Unless given, 7d for new ones.")
    private @Nullable Duration topicRetention;

    @Option(
            names = "--alter-topics",
            description =
                    "Give existing topics Playlog's settings, but for their retention. Otherwise they are only compared.")
    private boolean alterTopics;

    @Option(names = "--print", description = "Show the CQL and change nothing.")
    private boolean print;

    @Mixin
    private UserIdOption userIds;

    @Mixin
    private KafkaOptions kafka;

    @Mixin
    private CassandraOptions cassandra;

    @Spec
    private CommandSpec spec;

    @Override
    public void run() {
        if (partitions < 1) {
            throw new UsageException("--partitions must be 1 or more.");
        }
        if (topicRetention != null && topicRetention.isZero()) {
            throw new UsageException("--topic-retention must be above 0.");
        }
        PrintWriter out = spec.commandLine().getOut();
        if (print) {
            printCql(out);
            return;
        }
        Map<String, Integer> chosen = chosenReplication();
        try (KeyspaceSession database = cassandra.connect(DRIVER_TUNING, null)) {
            int version = SchemaSetup.migrate(
                    database,
                    Migrations.CURRENT,
                    chosen.isEmpty() ? defaultReplication(database) : chosen,
                    userIds.given());
            requireReplication(database, chosen);
            TombstoneLifetime.keepLongEnough(database, out::println);
            setUpTopics(out);
            StatusLine status = StatusLine.of(spec.commandLine());
            new NameIndexBuilder(
                            database, rows -> status.show(() -> "Made %,d catalog entries searchable".formatted(rows)))
                    .build();
            status.clear();
            out.printf(
                    "Keyspace %s is at schema version %d, and the topics are ready.%n", cassandra.keyspace(), version);
        } catch (DriverException e) {
            throw SchemaValidator.explain(e);
        }
    }

    private void printCql(PrintWriter out) {
        Map<String, Integer> replicas = chosenReplication();
        TableOptions options = TableOptions.SERVER_DEFAULT;
        if (replicas.isEmpty()) {
            try (KeyspaceSession database = cassandra.connect(DRIVER_TUNING, null)) {
                replicas = defaultReplication(database);
                options = TableOptions.supportedBy(database);
            } catch (UnreachableException _) {
                out.println("-- Cassandra does not answer, so the replication is a single node's. See --replication.");
                replicas = Map.of("datacenter1", 1);
            }
        }
        if (options == TableOptions.SERVER_DEFAULT) {
            out.println(
                    "-- The tables get the server's default compaction and compression. For Cassandra 5, see docs/data-model.md.");
        }
        out.print(Schema.script(
                Migrations.CURRENT,
                cassandra.keyspace(),
                replicas,
                options,
                requireNonNullElse(userIds.given(), UserIdType.UUID)));
        out.flush();
    }

    private void setUpTopics(PrintWriter out) {
        try (Admin admin = kafka.admin()) {
            new TopicSetup(kafka, admin, out::println).apply(partitions, topicRetention, alterTopics);
        }
    }

    /** New replicas start empty, so changing the replication needs a repair, which is the operator's to time. */
    private static void requireReplication(KeyspaceSession database, Map<String, Integer> wanted) {
        Map<String, String> actual = database.metadata().getReplication();
        if (!wanted.entrySet().stream().allMatch(dc -> dc.getValue().toString().equals(actual.get(dc.getKey())))) {
            throw new FailureException(
                    "Keyspace %s already has the replication %s. Change it with ALTER KEYSPACE and a full repair."
                            .formatted(database.keyspace(), actual));
        }
    }

    private Map<String, Integer> chosenReplication() {
        Map<String, Integer> replicas = new TreeMap<>();
        for (String entry : replication) {
            Matcher parts = REPLICAS.matcher(entry);
            if (!parts.matches()) {
                throw new UsageException("--replication takes DC:N, such as dc1:3, not '" + entry + "'.");
            }
            replicas.put(parts.group(1), Integer.valueOf(parts.group(2)));
        }
        return replicas;
    }

    private static Map<String, Integer> defaultReplication(KeyspaceSession database) {
        List<Node> nodes = database.localNodes();
        return Map.of(requireNonNull(nodes.getFirst().getDatacenter()), Math.min(MAX_DEFAULT_REPLICAS, nodes.size()));
    }
}
