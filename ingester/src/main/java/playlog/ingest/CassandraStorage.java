package playlog.ingest;

import java.time.Duration;
import playlog.cassandra.KeyspaceSession;
import playlog.cassandra.plays.Retention;
import playlog.cassandra.removals.RemovalWrites;
import playlog.cassandra.schema.UserIdSetting;
import playlog.format.UserIds;
import playlog.ingest.durability.CassandraChecks;
import playlog.ingest.write.AdaptiveLimiter;
import playlog.ingest.write.MonthIndexCache;
import playlog.ingest.write.RetryPolicy;
import playlog.ingest.write.RetryingSession;
import playlog.ingest.write.Writers;
import reactor.core.scheduler.Scheduler;

/** The ingester's side of Cassandra: its writers, and the checks on what they have written. */
public record CassandraStorage(
        KeyspaceSession database,
        UserIds userIds,
        Retention retention,
        Writers writers,
        RemovalWrites removals,
        RetryPolicy retries,
        CassandraChecks checks)
        implements AutoCloseable {
    /** Prepares every statement, blocking. */
    static CassandraStorage prepare(
            KeyspaceSession database,
            Retention retention,
            Duration checkedAge,
            AdaptiveLimiter limiter,
            Scheduler writeThread,
            IngestMetrics metrics) {
        MonthIndexCache indexed = MonthIndexCache.forHeap(Runtime.getRuntime().maxMemory());
        RetryPolicy retries = new RetryPolicy(database, writeThread, metrics);
        Writers writers = Writers.prepare(database, retention, checkedAge, indexed, limiter, retries, metrics);
        // With a share of its own, the check that a commit waits for does not queue behind writes.
        RetryingSession forChecks = new RetryingSession(database, limiter.smallShare(), retries, metrics);
        return new CassandraStorage(
                database,
                UserIdSetting.read(database),
                retention,
                writers,
                new RemovalWrites(database),
                retries,
                new CassandraChecks(forChecks, indexed, writeThread));
    }

    boolean takesWrites() {
        return database.isConnected() && !retries.isStalled();
    }

    @Override
    public void close() {
        checks.close();
        database.close();
    }
}
