package playlog.ingester;

import java.util.concurrent.CompletableFuture;
import playlog.store.Database;
import playlog.store.Retention;

/** The ingester's side of Cassandra: its writer, and the checks on what that has written. */
final class CassandraStorage implements StoredRowsCheck.Storage, AutoCloseable {
    private final Database database;
    private final Retention retention;
    private final IndexedMonths indexed = new IndexedMonths(Runtime.getRuntime().maxMemory() / 20);
    private final Requests requests;
    private final Writer writer;
    private final MonthIndexCheck indexCheck;
    private final RestartMonitor restarts;

    /** Prepares every statement, blocking. */
    CassandraStorage(
            Database database,
            Retention retention,
            ConcurrencyLimit limit,
            DeadLetters deadLetters,
            IngestMetrics metrics) {
        this.database = database;
        this.retention = retention;
        requests = new Requests(database, limit, metrics);
        writer = new Writer(database, retention, indexed, requests, deadLetters, metrics);
        indexCheck = new MonthIndexCheck(database, indexed, requests);
        restarts = new RestartMonitor(database);
    }

    Database database() {
        return database;
    }

    Retention retention() {
        return retention;
    }

    Writer writer() {
        return writer;
    }

    boolean takesWrites() {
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
