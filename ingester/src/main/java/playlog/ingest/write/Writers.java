package playlog.ingest.write;

import java.time.Duration;
import java.util.function.Function;
import playlog.cassandra.KeyspaceSession;
import playlog.cassandra.plays.EncodedPlay;
import playlog.cassandra.plays.PlayWrites;
import playlog.cassandra.plays.Retention;
import playlog.cassandra.removals.RemovalWrites;
import playlog.cassandra.users.UserWrites;
import playlog.ingest.IngestMetrics;
import playlog.model.BulkRemoval;
import playlog.model.CatalogEvent;
import playlog.model.User;

/** A writer for each lane that ends in Cassandra, each with its own queue of requests. */
public record Writers(
        RecordWriter<EncodedPlay> plays,
        RecordWriter<BulkRemoval> bulkRemovals,
        RecordWriter<User> profiles,
        RecordWriter<CatalogEvent> catalog) {
    /**
     * Prepares every statement, blocking.
     *
     * @param checkedAge from which age a record is looked up in the table of removals
     */
    public static Writers prepare(
            KeyspaceSession database,
            Retention retention,
            Duration checkedAge,
            MonthIndexCache indexed,
            AdaptiveLimiter limiter,
            RetryPolicy retries,
            IngestMetrics metrics) {
        Function<AdaptiveLimiter.Share, RetryingSession> session =
                share -> new RetryingSession(database, share, retries, metrics);
        UserWrites users = new UserWrites(database);
        RemovalWrites removals = new RemovalWrites(database);
        RemovalFilter notRemoved = new RemovalFilter(session.apply(limiter.smallShare()), checkedAge);
        PlayWriter plays = new PlayWriter(
                new PlayWrites(database, retention), removals, indexed, session.apply(limiter.largeShare()));
        BulkRemovalWriter bulkRemovals = new BulkRemovalWriter(users, removals, session.apply(limiter.smallShare()));
        ProfileWriter profiles = new ProfileWriter(users, session.apply(limiter.smallShare()));
        CatalogWriter catalog = new CatalogWriter(session.apply(limiter.smallShare()));
        return new Writers(
                new RefusedRowIsolator<>(records -> notRemoved.plays(records).flatMap(plays::write), metrics),
                new RefusedRowIsolator<>(
                        records -> notRemoved
                                .unerased(records, BulkRemoval::userId)
                                .flatMap(bulkRemovals::write),
                        metrics),
                new RefusedRowIsolator<>(
                        records -> notRemoved.unerased(records, User::id).flatMap(profiles::write), metrics),
                new RefusedRowIsolator<>(catalog::write, metrics));
    }
}
