package playlog.ingest.durability;

import java.util.concurrent.CompletableFuture;
import playlog.ingest.write.MonthIndexCache;
import playlog.ingest.write.RetryingSession;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Scheduler;

/** Answers the poll thread's questions about Cassandra, passing those on the month index to the write thread. */
public final class CassandraChecks implements StoredRowsCheck.Storage, AutoCloseable {
    private final MonthIndexCache indexed;
    private final Scheduler writeThread;
    private final MonthIndexCheck indexCheck;
    private final RestartMonitor restarts;

    /** Blocks until Cassandra has answered. */
    public CassandraChecks(RetryingSession requests, MonthIndexCache indexed, Scheduler writeThread) {
        this.indexed = indexed;
        this.writeThread = writeThread;
        indexCheck = new MonthIndexCheck(requests.database(), indexed, requests);
        restarts = new RestartMonitor(requests.database());
    }

    @Override
    public CompletableFuture<Boolean> isIndexIntact() {
        return Mono.defer(indexCheck::isIntact).subscribeOn(writeThread).toFuture();
    }

    @Override
    public NodeStarts nodeStarts() {
        return restarts.latest();
    }

    /** Waits, so that no replayed play can meet the old cache. */
    @Override
    public void forgetIndexedMonths() {
        Mono.fromRunnable(indexed::forget).subscribeOn(writeThread).block();
    }

    @Override
    public void close() {
        restarts.close();
    }
}
