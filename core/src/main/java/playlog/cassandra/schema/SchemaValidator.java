package playlog.cassandra.schema;

import static java.util.stream.Collectors.joining;

import com.datastax.oss.driver.api.core.DriverException;
import com.datastax.oss.driver.api.core.metadata.schema.KeyspaceMetadata;
import com.datastax.oss.driver.api.core.metadata.schema.TableMetadata;
import com.datastax.oss.driver.api.core.servererrors.InvalidQueryException;
import com.datastax.oss.driver.api.core.servererrors.QueryValidationException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import playlog.cassandra.KeyspaceSession;
import playlog.cli.FailureException;
import playlog.cli.UnreachableException;
import playlog.runtime.Health;

/** Compares the tables that Cassandra has with the ones this release needs. */
public final class SchemaValidator {
    private static final Pattern PART =
            Pattern.compile("(?m)(?<=^ {4})\\w+ \\w+( STATIC)?(?=,$)|PRIMARY KEY .*\\)|CLUSTERING ORDER BY .*\\)");

    private SchemaValidator() {}

    /**
     * Connects, checks the schema and prepares a service's statements, waiting for as long as Cassandra is away.
     *
     * @throws FailureException naming the mismatch, if there is one
     */
    public static <T> T open(Supplier<KeyspaceSession> connect, Function<KeyspaceSession, T> prepare)
            throws InterruptedException {
        return Health.waitFor(() -> {
            KeyspaceSession database = connect.get();
            try {
                require(database);
                return prepare.apply(database);
            } catch (RuntimeException e) {
                database.close();
                throw e instanceof DriverException driver ? explain(driver) : e;
            }
        });
    }

    /** A failed statement as one line. */
    public static FailureException explain(DriverException failure) {
        String cause = FailureException.rootMessage(failure);
        return failure instanceof QueryValidationException
                ? new FailureException("Cassandra refused a statement: " + cause, failure)
                : new UnreachableException("Cassandra cannot serve requests (" + cause + ").", failure);
    }

    /** Throws a failure that names the first mismatch, if there is one. */
    public static void require(KeyspaceSession database) {
        database.localNodes();
        KeyspaceMetadata keyspace = database.session()
                .refreshSchema()
                .getKeyspace(database.keyspace())
                .orElseThrow(() -> missing("Keyspace " + database.keyspace()));
        requireNotNewer(database);
        Schema.tables().forEach(cql -> requireTable(keyspace, cql));
        if (recordedVersion(database) < Schema.VERSION) {
            throw missing("Schema version " + Schema.VERSION + " of keyspace " + database.keyspace());
        }
    }

    /** Refuses a keyspace that a later release has upgraded. */
    public static void requireNotNewer(KeyspaceSession database) {
        int version = recordedVersion(database);
        if (version > Schema.VERSION) {
            throw new FailureException(
                    "Keyspace %s has schema version %d, and this release knows only %d. Upgrade Playlog."
                            .formatted(database.keyspace(), version, Schema.VERSION));
        }
    }

    private static int recordedVersion(KeyspaceSession database) {
        try {
            return database
                    .session()
                    .execute(database.qualify("SELECT version FROM $keyspace.schema_versions"))
                    .all()
                    .stream()
                    .mapToInt(row -> row.getInt(0))
                    .max()
                    .orElse(0);
        } catch (InvalidQueryException noSuchTable) {
            return 0;
        }
    }

    private static void requireTable(KeyspaceMetadata keyspace, String cql) {
        String name = Schema.tableName(cql);
        String fullName = keyspace.getName() + "." + name;
        Set<String> found = parts(keyspace.getTable(name).orElseThrow(() -> missing("Table " + fullName)));
        List<String> absent = PART.matcher(cql)
                .results()
                .map(MatchResult::group)
                .filter(part -> !found.contains(part))
                .toList();
        if (!absent.isEmpty()) {
            throw new FailureException(
                    "Table %s does not match schema version %d: it lacks %s. Alter it to match `playlog schema --print`, or use another CASSANDRA_KEYSPACE."
                            .formatted(fullName, Schema.VERSION, String.join("; ", absent)));
        }
    }

    /** The table's columns, key and order, each spelled as in the CQL file. */
    private static Set<String> parts(TableMetadata table) {
        Set<String> parts = new HashSet<>();
        table.getColumns()
                .forEach((name, column) -> parts.add(
                        name + " " + column.getType().asCql(true, true) + (column.isStatic() ? " STATIC" : "")));
        StringJoiner key = new StringJoiner(", ", "PRIMARY KEY (", ")");
        StringJoiner order = new StringJoiner(", ", "CLUSTERING ORDER BY (", ")");
        key.add(table.getPartitionKey().stream()
                .map(column -> column.getName().asInternal())
                .collect(joining(", ", "(", ")")));
        table.getClusteringColumns().forEach((column, direction) -> {
            key.add(column.getName().asInternal());
            order.add(column.getName() + " " + direction);
        });
        parts.add(key.toString());
        parts.add(order.toString());
        return parts;
    }

    private static FailureException missing(String what) {
        return new FailureException(what + " is missing from Cassandra. Run `playlog schema`.");
    }
}
