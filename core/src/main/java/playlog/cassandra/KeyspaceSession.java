package playlog.cassandra;

import com.datastax.oss.driver.api.core.CqlIdentifier;
import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.loadbalancing.NodeDistance;
import com.datastax.oss.driver.api.core.metadata.Node;
import com.datastax.oss.driver.api.core.metadata.schema.KeyspaceMetadata;
import java.util.List;
import playlog.cli.FailureException;

/** An open session and the keyspace that Playlog's statements run in. */
public record KeyspaceSession(CqlSession session, String keyspace) implements AutoCloseable {

    /** Fills in {@code $keyspace}. Naming it in each statement is safer than {@code USE} with prepared statements. */
    public String qualify(String cql) {
        return cql.replace("$keyspace", keyspace);
    }

    public CqlIdentifier keyspaceId() {
        return CqlIdentifier.fromInternal(keyspace);
    }

    /** As the driver last saw it. */
    public KeyspaceMetadata metadata() {
        return session.getMetadata().getKeyspace(keyspaceId()).orElseThrow();
    }

    /** Prepares a statement, blocking. Services do this once, at start. */
    public PreparedStatement prepare(String cql) {
        return session.prepare(qualify(cql));
    }

    /** The nodes of the data centre in use. */
    public List<Node> localNodes() {
        List<Node> nodes = session.getMetadata().getNodes().values().stream()
                .filter(node -> node.getDistance() == NodeDistance.LOCAL)
                .toList();
        if (nodes.isEmpty()) {
            throw new FailureException("Cassandra has no node in that data centre. Check CASSANDRA_LOCAL_DC.");
        }
        return nodes;
    }

    /** Whether the driver holds a connection to any node. It does not block. */
    public boolean isConnected() {
        return session.getMetadata().getNodes().values().stream().anyMatch(node -> node.getOpenConnections() > 0);
    }

    @Override
    public void close() {
        // Closing politely would wait for the requests that a frozen node never answers.
        session.forceCloseAsync().toCompletableFuture().join();
    }
}
