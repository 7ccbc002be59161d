package playlog.cassandra.plays;

import com.datastax.oss.driver.internal.core.util.RoutingKey;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.List;
import playlog.cassandra.KeyspaceSession;
import playlog.cassandra.Mutation;
import playlog.cassandra.wire.StatementEncoder;
import playlog.model.MonthBucket;

/** The statements that store and delete plays. Each binds its write time, since a batch ignores its children's. */
public final class PlayWrites {
    static final String INDEX_MONTH =
            "INSERT INTO $keyspace.months_by_user (id, month) VALUES (?, ?) USING TIMESTAMP ? AND TTL ?";

    private final Retention retention;
    private final StatementEncoder insert;
    private final StatementEncoder delete;
    private final StatementEncoder indexMonth;

    public PlayWrites(KeyspaceSession database, Retention retention) {
        this.retention = retention;
        insert = new StatementEncoder(database.prepare(
                "INSERT INTO $keyspace.tracks_by_user (id, month, %s) VALUES (?, ?, %s) USING TIMESTAMP ? AND TTL ?"
                        .formatted(String.join(", ", PlaysTable.NAMES), PlaysTable.markers(PlaysTable.NAMES))));
        delete = new StatementEncoder(database.prepare(
                "DELETE FROM $keyspace.tracks_by_user USING TIMESTAMP ? WHERE id = ? AND month = ? AND %s = ?"
                        .formatted(String.join(" = ? AND ", PlaysTable.KEY_NAMES))));
        indexMonth = new StatementEncoder(database.prepare(INDEX_MONTH));
    }

    /** The rows must share one month bucket. */
    public Mutation rows(List<EncodedPlay> rows) {
        int bytes = Mutation.PARTITION_OVERHEAD;
        int packedBytes = 0;
        for (EncodedPlay row : rows) {
            bytes += row.bytes();
            packedBytes += row.size();
        }
        int room = packedBytes + rows.size() * (insert.headBytes() + StatementEncoder.INT_BYTES);
        ByteBuffer partitionKey =
                RoutingKey.compose(rows.get(0).idValue(), rows.get(0).monthValue());
        return new Mutation(partitionKey, rows.size(), bytes, () -> {
            ByteBuffer wire = ByteBuffer.allocate(room);
            Instant now = Instant.now();
            for (EncodedPlay row : rows) {
                put(wire, row, now);
            }
            return wire.flip();
        });
    }

    /** Lists a play's month as one in which its user has plays. The entry expires with the month's last possible play. */
    public Mutation month(EncodedPlay play) {
        MonthBucket bucket = play.bucket();
        // The month is all that the row holds.
        int bytes = Mutation.PARTITION_OVERHEAD + Mutation.ROW_OVERHEAD + Integer.BYTES;
        return new Mutation(play.idValue(), 1, bytes, () -> {
            ByteBuffer wire = ByteBuffer.allocate(indexMonth.headBytes() + play.size());
            indexMonth.putHead(wire);
            play.putPartitionKey(wire);
            StatementEncoder.putBigint(wire, retention.indexWriteTime(bucket, play.writeTime()));
            StatementEncoder.putInt(wire, retention.ttl(bucket.end(), Instant.now()));
            return wire.flip();
        });
    }

    private void put(ByteBuffer wire, EncodedPlay row, Instant now) {
        if (row.isDeletion()) {
            delete.putHead(wire);
            row.putWriteTime(wire);
            row.putColumns(wire);
        } else {
            insert.putHead(wire);
            row.putColumns(wire);
            row.putWriteTime(wire);
            StatementEncoder.putIntOrUnset(
                    wire, retention.period() == null ? null : retention.ttl(row.timestamp(), now));
        }
    }
}
