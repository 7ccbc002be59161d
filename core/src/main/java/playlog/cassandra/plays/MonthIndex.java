package playlog.cassandra.plays;

import static java.util.Objects.requireNonNull;

import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.cql.Row;
import java.time.YearMonth;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;
import playlog.cassandra.KeyspaceSession;
import playlog.cassandra.select.PageKey;
import playlog.cassandra.select.TokenScan;
import playlog.model.MonthBucket;
import playlog.model.Play;

/** Reads and corrects {@code months_by_user}, beside running ingesters. Its methods block, and any thread may call them. */
public final class MonthIndex {
    private final KeyspaceSession database;
    private final PlayReads reads;
    private final IndexPruneTime pruneTime;
    private final PreparedStatement select;
    private final PreparedStatement insert;
    private final PreparedStatement deleteMonth;
    private final PreparedStatement deleteUser;

    public MonthIndex(KeyspaceSession database) {
        this.database = database;
        reads = new PlayReads(database, PlayOrder.DESC);
        pruneTime = new IndexPruneTime(database);
        select = database.prepare("SELECT month FROM $keyspace.months_by_user WHERE id = ? AND month = ?");
        insert = database.prepare(PlayWrites.INDEX_MONTH);
        deleteMonth =
                database.prepare("DELETE FROM $keyspace.months_by_user USING TIMESTAMP ? WHERE id = ? AND month = ?");
        deleteUser = database.prepare("DELETE FROM $keyspace.months_by_user USING TIMESTAMP ? WHERE id = ?");
    }

    /** Passes on every entry, but for the ingesters' markers. */
    public void scanListed(Consumer<Stream<MonthBucket>> reader) {
        new TokenScan(database, "SELECT id, month FROM $keyspace.months_by_user", "id")
                .read(rows -> reader.accept(rows.filter(row -> !IndexMarkers.MONTH.equals(row.getLocalDate(1)))
                        .map(MonthIndex::bucket)));
    }

    /** Passes on every month that has plays. */
    public void scanPlayed(Consumer<Stream<MonthBucket>> reader) {
        new TokenScan(database, "SELECT DISTINCT id, month FROM $keyspace.tracks_by_user", "id, month")
                .read(rows -> reader.accept(rows.map(MonthIndex::bucket)));
    }

    public List<MonthBucket> listed(UUID user) {
        return reads
                .months(user, MonthBucket.monthOf(Play.END).minusMonths(1), Integer.MAX_VALUE - 1, () -> true)
                .toCompletableFuture()
                .join()
                .stream()
                .map(month -> new MonthBucket(user, month))
                .toList();
    }

    public boolean isListed(MonthBucket bucket) {
        return database.session()
                        .execute(select.bind(bucket.userId(), bucket.month().atDay(1)))
                        .one()
                != null;
    }

    public boolean hasPlays(MonthBucket bucket) {
        return !reads.plays(bucket, PageKey.before(bucket.end()), Play.EARLIEST, 1, () -> true)
                .toCompletableFuture()
                .join()
                .isEmpty();
    }

    /** Makes every ingester forget its cache. Only entries up to the given write time, or up to now, can then be deleted. */
    public Changes beginChanges(long writeTime) {
        return new Changes(pruneTime.advance(writeTime));
    }

    /** See {@link IndexPruneTime}. */
    public final class Changes {
        private final long writeTime;

        private Changes(long writeTime) {
            this.writeTime = writeTime;
        }

        /** The entry does not expire, since the plays may have been stored under any retention. */
        public void list(MonthBucket bucket) {
            database.session()
                    .execute(insert.bind(bucket.userId(), bucket.month().atDay(1), writeTime + 1, Retention.NO_TTL));
        }

        /** Says whether the month was empty. */
        public boolean unlistIfEmpty(MonthBucket bucket) {
            boolean empty = !hasPlays(bucket);
            if (empty) {
                database.session()
                        .execute(deleteMonth.bind(
                                writeTime, bucket.userId(), bucket.month().atDay(1)));
            }
            return empty;
        }

        /** Unlists the user's empty months. If all are, one tombstone does it, which names no month. */
        public void unlistEmpty(UUID user) {
            List<MonthBucket> months = listed(user);
            if (months.stream().noneMatch(MonthIndex.this::hasPlays)) {
                database.session().execute(deleteUser.bind(writeTime, user));
            } else {
                months.forEach(this::unlistIfEmpty);
            }
        }
    }

    private static MonthBucket bucket(Row row) {
        return new MonthBucket(requireNonNull(row.getUuid(0)), YearMonth.from(requireNonNull(row.getLocalDate(1))));
    }
}
