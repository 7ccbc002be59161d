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
import playlog.cassandra.KeyspaceSession;
import playlog.cli.FailureException;
import playlog.cli.UnreachableException;
import playlog.runtime.Health;

/** Compares the tables that Cassandra has with the ones this release needs. */
public final class SchemaValidator {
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
                require(database, Migrations.CURRENT);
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

    /**
     * Accepts the migrations' version and any later one, provided that the tables have what the migrations define.
     *
     * @return the keyspace's version
     * @throws FailureException naming the first mismatch
     */
    public static int require(KeyspaceSession database, Migrations migrations) {
        database.localNodes();
        // Read before the tables, so that a migration that ends in between cannot look recorded but unapplied.
        int version = recordedVersion(database);
        KeyspaceMetadata keyspace = database.session()
                .refreshSchema()
                .getKeyspace(database.keyspace())
                .orElseThrow(() -> new FailureException(
                        "Keyspace " + database.keyspace() + " is missing from Cassandra. Run `playlog schema`."));
        if (version < migrations.version()) {
            throw new FailureException(
                    "Keyspace %s has schema version %d, and this release needs %d. Run `playlog schema`."
                            .formatted(database.keyspace(), version, migrations.version()));
        }
        migrations
                .tables()
                .forEach((table, needed) -> requireTable(keyspace, table, needed, version, migrations.version()));
        return version;
    }

    /** The highest version whose migration was applied in full, or 0. */
    static int recordedVersion(KeyspaceSession database) {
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

    private static void requireTable(
            KeyspaceMetadata keyspace, String name, List<String> needed, int version, int neededVersion) {
        String fullName = keyspace.getName() + "." + name;
        boolean newer = version > neededVersion;
        String upgrade = "The keyspace has the newer version %d, so upgrade Playlog and run `playlog schema`."
                .formatted(version);
        Set<String> found = definitions(keyspace.getTable(name)
                .orElseThrow(() -> new FailureException("Table %s is missing from Cassandra. %s"
                        .formatted(fullName, newer ? upgrade : "Run `playlog schema`."))));
        List<String> absent = needed.stream()
                .filter(definition -> !found.contains(definition))
                .toList();
        if (!absent.isEmpty()) {
            throw new FailureException(
                    "Table %s does not match schema version %d: it lacks %s. %s"
                            .formatted(
                                    fullName,
                                    neededVersion,
                                    String.join("; ", absent),
                                    newer
                                            ? upgrade
                                            : "Alter it to match `playlog schema --print`, or use another CASSANDRA_KEYSPACE."));
        }
    }

    /** The table's columns, key and order, each spelled as in a migration. */
    private static Set<String> definitions(TableMetadata table) {
        Set<String> definitions = new HashSet<>();
        table.getColumns()
                .forEach((name, column) -> definitions.add(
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
        definitions.add(key.toString());
        definitions.add(order.toString());
        return definitions;
    }
}
