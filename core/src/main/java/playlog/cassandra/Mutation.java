package playlog.cassandra;

import static java.util.Objects.requireNonNull;

import com.datastax.oss.driver.api.core.cql.BoundStatement;
import com.google.common.collect.Multimaps;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.List;
import java.util.function.Supplier;
import playlog.cassandra.wire.StatementEncoder;

/**
 * Changes to one partition, which Cassandra applies as one.
 *
 * @param bytes at least the size Cassandra counts towards its batch thresholds
 * @param wire a statement for each row, made anew for each attempt because a TTL counts down
 */
public record Mutation(ByteBuffer partitionKey, int rows, int bytes, Supplier<ByteBuffer> wire) {
    // What Cassandra 5.0 counts beyond the values, at most: write times, expiries and deletion times.
    public static final int PARTITION_OVERHEAD = 29;
    public static final int ROW_OVERHEAD = 33;
    public static final int CELL_OVERHEAD = 20;

    public static int rows(List<Mutation> mutations) {
        int rows = 0;
        for (Mutation mutation : mutations) {
            rows += mutation.rows();
        }
        return rows;
    }

    /** Each partition's mutations. Cassandra applies those that share a batch as one. */
    public static Collection<Collection<Mutation>> byPartition(List<Mutation> mutations) {
        return Multimaps.index(mutations, Mutation::partitionKey).asMap().values();
    }

    public static Mutation of(BoundStatement statement) {
        int bytes = PARTITION_OVERHEAD + ROW_OVERHEAD;
        for (ByteBuffer value : statement.getValues()) {
            bytes += CELL_OVERHEAD + (value == null ? 0 : value.remaining());
        }
        return new Mutation(requireNonNull(statement.getRoutingKey()), 1, bytes, () -> StatementEncoder.of(statement));
    }
}
