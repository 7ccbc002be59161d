package playlog.ingester;

import com.datastax.oss.driver.api.core.CqlIdentifier;
import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.AsyncResultSet;
import com.datastax.oss.driver.api.core.cql.BoundStatement;
import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.cql.Statement;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import playlog.service.FailureException;
import playlog.store.Database;
import playlog.store.Mutation;
import playlog.store.WireBatch;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.util.retry.Retry;

/** Sends requests to Cassandra under the concurrency limit, and retries each for as long as it takes. */
final class Requests {
    private static final Logger LOG = LoggerFactory.getLogger(Requests.class);

    private final CqlSession session;
    private final CqlIdentifier keyspace;
    private final ConcurrencyLimit limit;
    private final IngestMetrics metrics;
    private final Occasional warning = new Occasional();
    private final AtomicBoolean failing = new AtomicBoolean();
    private final AtomicInteger retrying = new AtomicInteger();

    Requests(Database database, ConcurrencyLimit limit, IngestMetrics metrics) {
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
        return Mono.when(Packing.pack(mutations, replicasOf).stream()
                .map(batch -> send(() -> execute(WireBatch.of(keyspace, batch), Mutation.rows(batch))))
                .toList());
    }

    /** The rows of the first page. */
    Flux<Row> read(BoundStatement statement) {
        return send(() -> session.executeAsync(statement)).flatMapIterable(AsyncResultSet::currentPage);
    }

    /** Whether some request has failed and has not got through since. */
    boolean isStalled() {
        return retrying.get() > 0;
    }

    private CompletionStage<AsyncResultSet> execute(Statement<?> request, int rows) {
        long start = System.nanoTime();
        return session.executeAsync(request)
                .whenComplete((result, failure) -> metrics.wrote(rows, System.nanoTime() - start));
    }

    private Mono<AsyncResultSet> send(Supplier<CompletionStage<AsyncResultSet>> request) {
        Mono<AsyncResultSet> attempt = limit.run(request);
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
        if (RetryCause.refusesRows(failure) || failure instanceof Error || session.isClosed()) {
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
