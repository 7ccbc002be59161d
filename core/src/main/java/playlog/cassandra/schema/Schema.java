package playlog.cassandra.schema;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import playlog.runtime.Resources;

/** The tables as the CQL file defines them. */
public final class Schema {
    public static final int VERSION = 1;

    // Late plays land in old months, which suits unified compaction and not time windows.
    private static final String TABLE_OPTIONS = "compaction = {'class': 'UnifiedCompactionStrategy'}\n"
            + "    AND gc_grace_seconds = " + TombstoneLifetime.DEFAULT_LIFE.toSeconds();

    private static final Pattern STATEMENT = Pattern.compile("CREATE TABLE[^;]+");

    private static final Pattern TABLE_NAME = Pattern.compile("\\$keyspace\\.(\\w+)");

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

    static String tableName(String cql) {
        return TABLE_NAME.matcher(cql).results().findFirst().orElseThrow().group(1);
    }

    static List<String> tables() {
        return STATEMENT
                .matcher(Resources.text(Schema.class, "schema-1.cql"))
                .results()
                .map(statement -> statement.group().replace("$options", TABLE_OPTIONS))
                .toList();
    }
}
