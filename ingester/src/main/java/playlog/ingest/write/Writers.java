package playlog.ingest.write;

import java.util.function.Function;
import playlog.cassandra.KeyspaceSession;
import playlog.cassandra.catalog.CatalogLookups;
import playlog.cassandra.catalog.CatalogWrites;
import playlog.cassandra.plays.EncodedPlay;
import playlog.cassandra.plays.PlayWrites;
import playlog.cassandra.plays.Retention;
import playlog.cassandra.users.UserWrites;
import playlog.ingest.IngestMetrics;
import playlog.model.CatalogEvent;
import playlog.model.Erase;
import playlog.model.User;

/** A writer for each lane that ends in Cassandra, each with its own queue of requests. */
public record Writers(
        RecordWriter<EncodedPlay> plays,
        RecordWriter<Erase> erases,
        RecordWriter<User> profiles,
        RecordWriter<CatalogEvent> catalog) {
    /** Prepares every statement, blocking. */
    public static Writers prepare(
            KeyspaceSession database,
            Retention retention,
            MonthIndexCache indexed,
            AdaptiveLimiter limiter,
            RetryPolicy retries,
            IngestMetrics metrics) {
        Function<AdaptiveLimiter.Share, RetryingSession> session =
                share -> new RetryingSession(database, share, retries, metrics);
        UserWrites users = new UserWrites(database);
        PlayWriter plays =
                new PlayWriter(new PlayWrites(database, retention), indexed, session.apply(limiter.largeShare()));
        UserWriter erases = new UserWriter(users, session.apply(limiter.smallShare()));
        UserWriter profiles = new UserWriter(users, session.apply(limiter.smallShare()));
        CatalogWriter catalog = new CatalogWriter(
                new CatalogLookups(database), new CatalogWrites(database), session.apply(limiter.smallShare()));
        return new Writers(
                new RefusedRowIsolator<>(plays::write, metrics),
                new RefusedRowIsolator<>(erases::erase, metrics),
                new RefusedRowIsolator<>(profiles::writeProfiles, metrics),
                new RefusedRowIsolator<>(catalog::write, metrics));
    }
}
