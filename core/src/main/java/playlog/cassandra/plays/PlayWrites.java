package playlog.cassandra.plays;

import com.datastax.oss.driver.internal.core.util.RoutingKey;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import playlog.cassandra.KeyspaceSession;
import playlog.cassandra.Mutation;
import playlog.cassandra.wire.StatementEncoder;
import playlog.model.MonthBucket;

/** The statements that store and delete plays. Each binds its write time, since a batch ignores its children's. */
public final class PlayWrites {
    static final String INDEX_MONTH =
            "INSERT INTO $keyspace.months_by_user (id, month) VALUES (?, ?) USING TIMESTAMP ? AND TTL ?";

    private final Retention retention;

    /** By the number of optional columns. */
    private final List<StatementEncoder> inserts;

    private final StatementEncoder delete;
    private final StatementEncoder indexMonth;

    public PlayWrites(KeyspaceSession database, Retention retention) {
        this.retention = retention;
        inserts = IntStream.rangeClosed(PlaysTable.KEY.size(), PlaysTable.NAMES.size())
                .mapToObj(columns ->
                        new StatementEncoder(database.prepare(insert(PlaysTable.NAMES.subList(0, columns), retention))))
                .toList();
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
        // Every statement's head has one size.
        int room = packedBytes + rows.size() * (delete.headBytes() + StatementEncoder.INT_BYTES);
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
            inserts.get(row.optionalColumns()).putHead(wire);
            row.putColumns(wire);
            row.putWriteTime(wire);
            if (retention.period() != null) {
                StatementEncoder.putInt(wire, retention.ttl(row.timestamp(), now));
            }
        }
    }

    private static String insert(List<String> columns, Retention retention) {
        return "INSERT INTO $keyspace.tracks_by_user (id, month, %s) VALUES (?, ?, %s) USING TIMESTAMP ?%s"
                .formatted(
                        String.join(", ", columns),
                        PlaysTable.markers(columns),
                        retention.period() == null ? "" : " AND TTL ?");
    }
}
