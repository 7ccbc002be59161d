package playlog.ingest.durability;

import java.util.concurrent.CompletableFuture;
import playlog.cassandra.KeyspaceSession;
import playlog.cassandra.plays.Retention;
import playlog.ingest.IngestMetrics;
import playlog.ingest.deadletter.DeadLetterPublisher;
import playlog.ingest.write.AdaptiveLimiter;
import playlog.ingest.write.MonthIndexCache;
import playlog.ingest.write.RetryingSession;
import playlog.ingest.write.Writer;

/** The ingester's side of Cassandra: its writer, and the checks on what that has written. */
public final class CassandraStorage implements StoredRowsCheck.Storage, AutoCloseable {
    private final KeyspaceSession database;
    private final Retention retention;
    private final MonthIndexCache indexed =
            new MonthIndexCache(Runtime.getRuntime().maxMemory() / 20);
    private final RetryingSession requests;
    private final Writer writer;
    private final MonthIndexCheck indexCheck;
    private final RestartMonitor restarts;

    /** Prepares every statement, blocking. */
    public CassandraStorage(
            KeyspaceSession database,
            Retention retention,
            AdaptiveLimiter limit,
            DeadLetterPublisher deadLetters,
            IngestMetrics metrics) {
        this.database = database;
        this.retention = retention;
        requests = new RetryingSession(database, limit, metrics);
        writer = new Writer(database, retention, indexed, requests, deadLetters, metrics);
        indexCheck = new MonthIndexCheck(database, indexed, requests);
        restarts = new RestartMonitor(database);
    }

    public KeyspaceSession database() {
        return database;
    }

    public Retention retention() {
        return retention;
    }

    public Writer writer() {
        return writer;
    }

    public boolean takesWrites() {
        return database.isConnected() && !requests.isStalled();
    }

    @Override
    public CompletableFuture<Boolean> isIndexIntact() {
        return indexCheck.isIntact().toFuture();
    }

    @Override
    public NodeStarts nodeStarts() {
        return restarts.latest();
    }

    @Override
    public void forgetIndexedMonths() {
        indexed.forget();
    }

    @Override
    public void close() {
        restarts.close();
        database.close();
    }
}
