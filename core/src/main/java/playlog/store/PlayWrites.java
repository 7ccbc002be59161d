package playlog.store;

import static java.util.Objects.requireNonNull;

import com.datastax.oss.driver.api.core.cql.BoundStatement;
import com.datastax.oss.driver.api.core.cql.BoundStatementBuilder;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.type.codec.TypeCodecs;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import playlog.event.MonthBucket;

/** The statements that store and delete plays. Each binds its write time, since a batch ignores its children's. */
public final class PlayWrites {
    private final Retention retention;
    private final PreparedStatement insert;
    private final PreparedStatement delete;
    private final PreparedStatement indexMonth;

    public PlayWrites(Database database, Retention retention) {
        this.retention = retention;
        insert = database.prepare("""
                INSERT INTO $keyspace.tracks_by_user
                    (id, month, timestamp, album_title, album_year, number, title, performer, length, played_ms)
                VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?) USING TIMESTAMP ? AND TTL ?""");
        delete = database.prepare("""
                DELETE FROM $keyspace.tracks_by_user USING TIMESTAMP ?
                WHERE id = ? AND month = ? AND timestamp = ?
                    AND album_title = ? AND album_year = ? AND number = ? AND title = ? AND performer = ?""");
        indexMonth = database.prepare(
                "INSERT INTO $keyspace.months_by_user (id, month) VALUES (?, ?) USING TIMESTAMP ? AND TTL ?");
    }

    /** The rows must share one month bucket. */
    public Mutation rows(List<PlayRow> rows) {
        int bytes = Mutation.PARTITION_OVERHEAD;
        for (PlayRow row : rows) {
            bytes += row.bytes();
        }
        ByteBuffer partitionKey =
                rows.get(0).bindKey(insert.boundStatementBuilder(), 0).build().getRoutingKey();
        return new Mutation(requireNonNull(partitionKey), bytes, () -> {
            Instant now = Instant.now();
            List<BoundStatement> statements = new ArrayList<>(rows.size());
            for (PlayRow row : rows) {
                statements.add(row.isDeletion() ? delete(row) : insert(row, now));
            }
            return statements;
        });
    }

    /** Lists a month as one in which the user has plays. The entry expires with the month's last possible play. */
    public Mutation month(MonthBucket bucket, long writeTime) {
        BoundStatement entry = indexMonth
                .boundStatementBuilder()
                .set(0, bucket.userId(), TypeCodecs.UUID)
                .set(1, bucket.month().atDay(1), TypeCodecs.DATE)
                .set(2, retention.indexWriteTime(bucket, writeTime), TypeCodecs.BIGINT)
                .set(3, retention.ttl(bucket.end(), Instant.now()), TypeCodecs.INT)
                .build();
        // The month is all that the row holds.
        return Mutation.of(entry, Mutation.ROW_OVERHEAD + Integer.BYTES);
    }

    private BoundStatement insert(PlayRow row, Instant now) {
        BoundStatementBuilder statement = row.bindKey(insert.boundStatementBuilder(), 0)
                .setBytesUnsafe(8, row.lengthValue())
                .setBytesUnsafe(9, row.playedMsValue())
                .setBytesUnsafe(10, row.writeTimeValue());
        return (retention.period() == null ? statement : statement.setInt(11, retention.ttl(row.timestamp(), now)))
                .build();
    }

    private BoundStatement delete(PlayRow row) {
        return row.bindKey(delete.boundStatementBuilder().setBytesUnsafe(0, row.writeTimeValue()), 1)
                .build();
    }
}
