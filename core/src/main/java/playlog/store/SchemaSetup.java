package playlog.store;

import com.datastax.oss.driver.api.core.DriverException;
import com.datastax.oss.driver.api.core.DriverTimeoutException;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import com.datastax.oss.driver.api.core.metadata.Node;
import com.datastax.oss.driver.api.core.servererrors.QueryValidationException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import playlog.service.FailureException;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;
import reactor.util.retry.Retry;

/** Creates whatever is missing of the keyspace and its tables, and returns once every node that is up has it all. */
public final class SchemaSetup {
    private static final Duration PAUSE = Duration.ofMillis(250);
    private static final int RETRIES = 120;

    private SchemaSetup() {}

    public static void apply(Database database, Map<String, Integer> replication) {
        List<Node> nodes = database.localNodes().stream()
                .filter(node -> node.getOpenConnections() > 0)
                .toList();
        if (nodes.isEmpty()) {
            throw new FailureException("No Cassandra node of the local data centre is up. Start one.");
        }
        // The driver's check for agreement goes by gossip and can pass too early, so one node makes every change.
        Schema.statements(database.keyspace(), replication).forEach(cql -> execute(database, cql, nodes.get(0)));
        nodes.forEach(
                node -> execute(database, database.qualify("SELECT version FROM $keyspace.schema_versions"), node));
    }

    private static void execute(Database database, String cql, Node node) {
        Mono.fromCallable(() -> database.session()
                        .execute(SimpleStatement.newInstance(cql).setNode(node)))
                .retryWhen(Retry.fixedDelay(RETRIES, PAUSE)
                        .scheduler(Schedulers.boundedElastic())
                        .filter(SchemaSetup::mayBeCatchingUp)
                        .onRetryExhaustedThrow((retry, last) -> last.failure()))
                .block();
    }

    private static boolean mayBeCatchingUp(Throwable failure) {
        return failure instanceof QueryValidationException
                ? FailureException.rootMessage(failure).contains("does not exist")
                : failure instanceof DriverException && !(failure instanceof DriverTimeoutException);
    }
}
