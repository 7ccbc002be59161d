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

    // What Cassandra 5.0 counts beyond the values, at most: write times, expiries and deletion times.
    static final int PARTITION_OVERHEAD = 29;
    static final int ROW_OVERHEAD = 33;
    static final int CELL_OVERHEAD = 20;

    static Mutation of(BoundStatement statement) {
        int bytes = ROW_OVERHEAD;
        for (ByteBuffer value : statement.getValues()) {
            bytes += CELL_OVERHEAD + (value == null ? 0 : value.remaining());
        }
        return of(statement, bytes);
    }

    static Mutation of(BoundStatement statement, int rowBytes) {
        return new Mutation(
                requireNonNull(statement.getRoutingKey()), PARTITION_OVERHEAD + rowBytes, () -> List.of(statement));
    }
}
