package playlog.cassandra.schema;

import com.datastax.oss.driver.api.core.DriverException;
import com.datastax.oss.driver.api.core.DriverTimeoutException;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import com.datastax.oss.driver.api.core.metadata.Node;
import com.datastax.oss.driver.api.core.servererrors.QueryValidationException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import playlog.cassandra.KeyspaceSession;
import playlog.cli.FailureException;
import playlog.format.UserIdType;
import playlog.runtime.Retries;

/** Creates whatever is missing of the keyspace and its tables, and returns once every node that is up has it all. */
public final class SchemaSetup {
    private static final Pattern ADD_COLUMN = Pattern.compile("ALTER TABLE \\w+\\.(\\w+) ADD IF NOT EXISTS (\\w+)");

    private SchemaSetup() {}

    /**
     * Runs every migration, recorded or not, which resumes an interrupted run and recreates a dropped table. A keyspace
     * at a newer version is only validated, since these migrations would recreate a table without its later columns.
     *
     * @return the keyspace's version
     */
    public static int migrate(
            KeyspaceSession database,
            Migrations migrations,
            Map<String, Integer> replication,
            @Nullable UserIdType wanted) {
        UserIdType userIds = UserIdSetting.choose(database, wanted);
        if (SchemaValidator.recordedVersion(database) <= migrations.version()) {
            List<String> statements = new ArrayList<>();
            // Even with IF NOT EXISTS this needs a permission, which some services give to nobody.
            if (database.session()
                    .refreshSchema()
                    .getKeyspace(database.keyspaceId())
                    .isEmpty()) {
                statements.add(Schema.createKeyspace(database.keyspace(), replication));
            }
            statements.addAll(Schema.withinKeyspace(
                    migrations, database.keyspace(), TableOptions.supportedBy(database), userIds));
            apply(database, statements);
        }
        return SchemaValidator.require(database, migrations);
    }

    static void apply(KeyspaceSession database, List<String> statements) {
        List<Node> nodes = database.localNodes().stream()
                .filter(node -> node.getOpenConnections() > 0)
                .toList();
        if (nodes.isEmpty()) {
            throw new FailureException("No Cassandra node of the local data centre is up. Start one.");
        }
        // The driver's check for agreement goes by gossip and can pass too early, so one node makes every change.
        statements.forEach(cql -> execute(database, cql, nodes.getFirst()));
        for (Node node : nodes) {
            Retries.await(() -> requireSameColumns(database, nodes.getFirst(), node), SchemaSetup::mayBeCatchingUp);
            execute(database, database.qualify("SELECT version FROM $keyspace.schema_versions"), node);
        }
    }

    private static void requireSameColumns(KeyspaceSession database, Node coordinator, Node node) {
        if (!columns(database, node).equals(columns(database, coordinator))) {
            throw new FailureException(
                    "Cassandra node %s has not received the schema changes. Run `playlog schema` again."
                            .formatted(node.getEndPoint()));
        }
    }

    private static List<String> columns(KeyspaceSession database, Node node) {
        String cql = "SELECT table_name, column_name FROM system_schema.columns WHERE keyspace_name = ?";
        return database.session()
                .execute(SimpleStatement.newInstance(cql, database.keyspace()).setNode(node))
                .map(row -> row.getString(0) + "." + row.getString(1))
                .all();
    }

    private static void execute(KeyspaceSession database, String cql, Node node) {
        Retries.await(
                () -> {
                    // Only Cassandra 4.1 and later know ADD IF NOT EXISTS, so the check is made here.
                    Matcher add = ADD_COLUMN.matcher(cql);
                    boolean adds = add.lookingAt();
                    if (!adds || !columns(database, node).contains(add.group(1) + "." + add.group(2))) {
                        String plain = adds ? cql.replace(" IF NOT EXISTS", "") : cql;
                        database.session()
                                .execute(SimpleStatement.newInstance(plain).setNode(node));
                    }
                },
                SchemaSetup::mayBeCatchingUp);
    }

    private static boolean mayBeCatchingUp(Throwable failure) {
        return failure instanceof QueryValidationException
                ? FailureException.rootMessage(failure).contains("does not exist")
                : failure instanceof FailureException
                        || (failure instanceof DriverException && !(failure instanceof DriverTimeoutException));
    }
}
