package playlog.ingest.write;

import com.datastax.oss.driver.api.core.CqlIdentifier;
import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.AsyncResultSet;
import com.datastax.oss.driver.api.core.cql.BoundStatement;
import com.datastax.oss.driver.api.core.cql.Row;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import playlog.cassandra.KeyspaceSession;
import playlog.cassandra.Mutation;
import playlog.cassandra.wire.EncodedBatch;
import playlog.cli.FailureException;
import playlog.ingest.IngestMetrics;
import playlog.runtime.FatalErrors;
import playlog.runtime.LogThrottle;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.util.retry.Retry;

/** Sends requests to Cassandra under the concurrency limit, and retries each for as long as it takes. */
public final class RetryingSession {
    private static final Logger LOG = LoggerFactory.getLogger(RetryingSession.class);

    private final CqlSession session;
    private final CqlIdentifier keyspace;
    private final AdaptiveLimiter limit;
    private final IngestMetrics metrics;
    private final LogThrottle warning = new LogThrottle();
    private final AtomicBoolean failing = new AtomicBoolean();
    private final AtomicInteger retrying = new AtomicInteger();

    public RetryingSession(KeyspaceSession database, AdaptiveLimiter limit, IngestMetrics metrics) {
        session = database.session();
        keyspace = database.keyspaceId();
        this.limit = limit;
        this.metrics = metrics;
    }

    /** Completes when all are stored. It fails only when Cassandra {@linkplain RetryCause#refusesRows refuses rows}. */
    Mono<Void> write(List<Mutation> mutations) {
        Function<ByteBuffer, Object> replicasOf = session.getMetadata()
                .getTokenMap()
                .<Function<ByteBuffer, Object>>map(ring -> key -> ring.getReplicas(keyspace, key))
                .orElse(key -> key);
        return Mono.when(BatchPacker.pack(mutations, replicasOf).stream()
                .map(batch -> send(limit.run(() -> execute(batch))))
                .toList());
    }

    /** The rows of the first page. */
    Flux<Row> read(BoundStatement statement) {
        return send(limit.run(() -> session.executeAsync(statement))).flatMapIterable(AsyncResultSet::currentPage);
    }

    /** Sends one small batch ahead of the waiting writes, for what a commit waits on. */
    public Mono<Void> writeNext(List<Mutation> batch) {
        return send(limit.runNext(() -> execute(batch))).then();
    }

    /** Whether the read finds a row. It goes ahead of the waiting writes too. */
    public Mono<Boolean> existsNext(BoundStatement statement) {
        return send(limit.runNext(() -> session.executeAsync(statement))).map(result -> result.remaining() > 0);
    }

    /** Whether some request has failed and has not got through since. */
    public boolean isStalled() {
        return retrying.get() > 0;
    }

    private CompletionStage<AsyncResultSet> execute(List<Mutation> batch) {
        long start = System.nanoTime();
        return session.executeAsync(EncodedBatch.of(keyspace, batch))
                .whenComplete((result, failure) -> metrics.wrote(Mutation.rows(batch), System.nanoTime() - start));
    }

    private Mono<AsyncResultSet> send(Mono<AsyncResultSet> request) {
        // An Error thrown further down comes back through here, and operators that have completed would drop it unseen.
        Mono<AsyncResultSet> attempt =
                request.doOnError(Error.class, error -> FatalErrors.of(Thread.currentThread(), error));
        return attempt.onErrorResume(this::noteIfRetriable, first -> retry(attempt));
    }

    private Mono<AsyncResultSet> retry(Mono<AsyncResultSet> attempt) {
        retrying.incrementAndGet();
        AtomicBoolean answered = new AtomicBoolean();
        return attempt.retryWhen(Retry.backoff(Long.MAX_VALUE, Duration.ofMillis(100))
                        .maxBackoff(Duration.ofSeconds(2))
                        .filter(this::noteIfRetriable))
                .doOnSuccess(answer -> answered.set(true))
                .doFinally(signal -> {
                    // Stopping ends a retry too.
                    if (retrying.decrementAndGet() == 0 && answered.get() && failing.getAndSet(false)) {
                        LOG.info("Cassandra takes writes again.");
                    }
                });
    }

    private boolean noteIfRetriable(Throwable failure) {
        if (RetryCause.refusesRows(failure) || session.isClosed()) {
            return false;
        }
        RetryCause cause = RetryCause.of(failure);
        metrics.retried(cause);
        if (warning.isDue()) {
            failing.set(true);
            LOG.warn(
                    "Cassandra takes no writes ({}). Nothing is lost; still trying.{}",
                    FailureException.rootMessage(failure),
                    cause == RetryCause.SCHEMA ? " If a table is missing, run `playlog schema`." : "");
        }
        return true;
    }
}
