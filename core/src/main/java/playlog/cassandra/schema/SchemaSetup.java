package playlog.cassandra.schema;

import com.datastax.oss.driver.api.core.DriverException;
import com.datastax.oss.driver.api.core.DriverTimeoutException;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import com.datastax.oss.driver.api.core.metadata.Node;
import com.datastax.oss.driver.api.core.servererrors.QueryValidationException;
import java.util.List;
import java.util.Map;
import playlog.cassandra.KeyspaceSession;
import playlog.cli.FailureException;
import playlog.runtime.Retries;

/** Creates whatever is missing of the keyspace and its tables, and returns once every node that is up has it all. */
public final class SchemaSetup {
    private SchemaSetup() {}

    public static void apply(KeyspaceSession database, Map<String, Integer> replication) {
        apply(database, Schema.statements(database.keyspace(), replication));
    }

    static void apply(KeyspaceSession database, List<String> statements) {
        List<Node> nodes = database.localNodes().stream()
                .filter(node -> node.getOpenConnections() > 0)
                .toList();
        if (nodes.isEmpty()) {
            throw new FailureException("No Cassandra node of the local data centre is up. Start one.");
        }
        // The driver's check for agreement goes by gossip and can pass too early, so one node makes every change.
        statements.forEach(cql -> execute(database, cql, nodes.get(0)));
        nodes.forEach(
                node -> execute(database, database.qualify("SELECT version FROM $keyspace.schema_versions"), node));
    }

    private static void execute(KeyspaceSession database, String cql, Node node) {
        Retries.await(
                () -> database.session()
                        .execute(SimpleStatement.newInstance(cql).setNode(node)),
                SchemaSetup::mayBeCatchingUp);
    }

    private static boolean mayBeCatchingUp(Throwable failure) {
        return failure instanceof QueryValidationException
                ? FailureException.rootMessage(failure).contains("does not exist")
                : failure instanceof DriverException && !(failure instanceof DriverTimeoutException);
    }
}
