package playlog.store;

import static java.util.stream.Collectors.joining;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import playlog.service.Resources;

/** The tables as the CQL file defines them. */
public final class Schema {
    public static final int VERSION = 1;

    /** The longest that Kafka may keep an event, and that a dead letter may wait for its retry. */
    public static final Duration REPLAY_WINDOW = Duration.ofDays(7);

    /** A tombstone must outlive a dead letter's wait and then the replay of its retry, or erased plays could return. */
    public static final Duration TOMBSTONE_LIFE = REPLAY_WINDOW.multipliedBy(2).plusDays(1);

    // Late plays land in old months, which suits unified compaction and not time windows.
    private static final String TABLE_OPTIONS = "compaction = {'class': 'UnifiedCompactionStrategy'}\n"
            + "    AND gc_grace_seconds = " + TOMBSTONE_LIFE.toSeconds();

    private static final Pattern STATEMENT = Pattern.compile("CREATE TABLE[^;]+");

    private Schema() {}

    /** The statements that create whatever is missing, in order. The last one records the version. */
    public static List<String> statements(String keyspace, Map<String, Integer> replication) {
        String replicas = replication.entrySet().stream()
                .map(dc -> "'%s': %d".formatted(dc.getKey().replace("'", "''"), dc.getValue()))
                .collect(joining(", "));
        List<String> statements = new ArrayList<>();
        statements.add(
                "CREATE KEYSPACE IF NOT EXISTS %s\n    WITH replication = {'class': 'NetworkTopologyStrategy', %s}"
                        .formatted(keyspace, replicas));
        tables().forEach(table -> statements.add(table.replace("$keyspace", keyspace)));
        statements.add("INSERT INTO %s.schema_versions (version) VALUES (%d)".formatted(keyspace, VERSION));
        return statements;
    }

    static List<String> tables() {
        return STATEMENT
                .matcher(Resources.text(Schema.class, "schema-1.cql"))
                .results()
                .map(statement -> statement.group().replace("$options", TABLE_OPTIONS))
                .toList();
    }
}
