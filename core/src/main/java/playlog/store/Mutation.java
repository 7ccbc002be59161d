package playlog.store;

import static java.util.Objects.requireNonNull;

import com.datastax.oss.driver.api.core.cql.BoundStatement;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Supplier;

/**
 * Changes to one partition, which Cassandra applies as one.
 *
 * @param bytes at least the size Cassandra counts towards its batch thresholds
 * @param statements bound anew for each attempt: they are large in memory, and their TTL counts down
 */
public record Mutation(ByteBuffer partitionKey, int bytes, Supplier<List<BoundStatement>> statements) {

    /** What Cassandra counts for a row beyond its values: its liveness, its deletion time and a few cell headers. */
    static final int ROW_OVERHEAD = 128;

    static Mutation of(BoundStatement statement) {
        int bytes = ROW_OVERHEAD;
        for (ByteBuffer value : statement.getValues()) {
            bytes += value == null ? 0 : value.remaining();
        }
        return new Mutation(requireNonNull(statement.getRoutingKey()), bytes, () -> List.of(statement));
    }
}
