package playlog.app;

import static java.util.Objects.requireNonNull;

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
import playlog.kafka.KafkaOptions;
import playlog.kafka.Topics;
import playlog.service.FailureException;
import playlog.service.UnreachableException;
import playlog.service.UsageException;
import playlog.store.CassandraOptions;
import playlog.store.Database;
import playlog.store.Schema;
import playlog.store.SchemaCheck;
import playlog.store.SchemaSetup;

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
            description = "How long Kafka keeps events, 7d at most. Unless given, 7d for new topics.")
    private @Nullable Duration topicRetention;

    @Option(names = "--print", description = "Show the CQL and change nothing.")
    private boolean print;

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
        if (topicRetention != null && (topicRetention.isZero() || topicRetention.compareTo(Schema.REPLAY_WINDOW) > 0)) {
            throw new UsageException(
                    "--topic-retention must be above 0 and at most 7d, so that tombstones outlive every replay.");
        }
        PrintWriter out = spec.commandLine().getOut();
        if (print) {
            printCql(out);
            return;
        }
        createTables();
        try (Admin admin = kafka.admin()) {
            new Topics(kafka, admin).create(partitions, topicRetention);
        }
        out.printf(
                "Keyspace %s is at schema version %d, and the topics are ready.%n",
                cassandra.keyspace(), Schema.VERSION);
    }

    private void printCql(PrintWriter out) {
        Map<String, Integer> replicas = chosenReplication();
        if (replicas.isEmpty()) {
            try (Database database = cassandra.connect(DRIVER_TUNING, null)) {
                replicas = defaultReplication(database);
            } catch (UnreachableException e) {
                out.println("-- Cassandra does not answer, so the replication is a single node's. See --replication.");
                replicas = Map.of("datacenter1", 1);
            }
        }
        Schema.statements(cassandra.keyspace(), replicas).forEach(statement -> out.println(statement + ";\n"));
    }

    private void createTables() {
        Map<String, Integer> chosen = chosenReplication();
        try (Database database = cassandra.connect(DRIVER_TUNING, null)) {
            Map<String, Integer> replicas = chosen.isEmpty() ? defaultReplication(database) : chosen;
            SchemaCheck.requireNotNewer(database);
            SchemaSetup.apply(database, replicas);
            SchemaCheck.require(database);
            requireReplication(database, chosen);
        } catch (DriverException e) {
            throw SchemaCheck.explain(e);
        }
    }

    /** New replicas start empty, so changing the replication needs a repair, which is the operator's to time. */
    private static void requireReplication(Database database, Map<String, Integer> wanted) {
        Map<String, String> actual = database.session()
                .getMetadata()
                .getKeyspace(database.keyspace())
                .orElseThrow()
                .getReplication();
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

    private static Map<String, Integer> defaultReplication(Database database) {
        List<Node> nodes = database.localNodes();
        return Map.of(requireNonNull(nodes.get(0).getDatacenter()), Math.min(MAX_DEFAULT_REPLICAS, nodes.size()));
    }
}
