package playlog.cassandra.schema;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import playlog.format.UserIdType;

/** The CQL that brings a keyspace from any earlier state to a release's version. */
public final class Schema {
    private Schema() {}

    /** This release's statements for a new keyspace with UUIDs on any supported server, in order. */
    public static List<String> statements(String keyspace, Map<String, Integer> replication) {
        List<String> statements = new ArrayList<>(List.of(createKeyspace(keyspace, replication)));
        statements.addAll(withinKeyspace(Migrations.CURRENT, keyspace, TableOptions.SERVER_DEFAULT, UserIdType.UUID));
        return statements;
    }

    static List<String> withinKeyspace(
            Migrations migrations, String keyspace, TableOptions options, UserIdType userIds) {
        List<String> statements = new ArrayList<>();
        migrations.inOrder().forEach(migration -> statements.addAll(migration.cql(keyspace, options)));
        statements.add(UserIdSetting.insert(keyspace, userIds));
        return statements;
    }

    /** The same statements for cqlsh, with a comment naming each migration. */
    public static String script(
            Migrations migrations,
            String keyspace,
            Map<String, Integer> replication,
            TableOptions options,
            UserIdType userIds) {
        StringBuilder script = new StringBuilder(createKeyspace(keyspace, replication)).append(";\n\n");
        for (Migration migration : migrations.inOrder()) {
            script.append("-- Migration ").append(migration.file()).append("\n\n");
            migration.cql(keyspace, options).forEach(cql -> script.append(cql).append(";\n\n"));
        }
        return script.append(UserIdSetting.insert(keyspace, userIds))
                .append(";\n")
                .toString();
    }

    static String createKeyspace(String keyspace, Map<String, Integer> replication) {
        String replicas = replication.entrySet().stream()
                .map(dc -> "'%s': %d".formatted(dc.getKey().replace("'", "''"), dc.getValue()))
                .collect(joining(", "));
        return "CREATE KEYSPACE IF NOT EXISTS %s\n    WITH replication = {'class': 'NetworkTopologyStrategy', %s}"
                .formatted(keyspace, replicas);
    }
}
