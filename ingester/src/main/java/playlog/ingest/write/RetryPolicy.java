package playlog.ingest.write;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import playlog.cassandra.KeyspaceSession;
import playlog.cli.FailureException;
import playlog.ingest.IngestMetrics;
import playlog.runtime.FatalErrors;
import playlog.runtime.LogThrottle;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Scheduler;
import reactor.util.retry.Retry;

/** Retries failed requests for as long as it takes, and reports the outage. For the write thread. */
public final class RetryPolicy {
    private static final Logger LOG = LoggerFactory.getLogger(RetryPolicy.class);

    private final KeyspaceSession database;
    private final Scheduler writeThread;
    private final IngestMetrics metrics;
    private final LogThrottle warning = new LogThrottle();
    private final AtomicBoolean failing = new AtomicBoolean();
    private final AtomicInteger retrying = new AtomicInteger();

    public RetryPolicy(KeyspaceSession database, Scheduler writeThread, IngestMetrics metrics) {
        this.database = database;
        this.writeThread = writeThread;
        this.metrics = metrics;
    }

    /** Whether some request has failed and has not got through since. For any thread. */
    public boolean isStalled() {
        return retrying.get() > 0;
    }

    /** Fails only when Cassandra {@linkplain RetryCause#refusesRows refuses rows}, or the session has closed. */
    <T> Mono<T> apply(Mono<T> request) {
        // An Error thrown further down comes back through here, and operators that have completed would drop it unseen.
        Mono<T> attempt = request.doOnError(Error.class, error -> FatalErrors.of(Thread.currentThread(), error));
        return attempt.onErrorResume(this::noteIfRetriable, _ -> retry(attempt));
    }

    private <T> Mono<T> retry(Mono<T> attempt) {
        retrying.incrementAndGet();
        AtomicBoolean answered = new AtomicBoolean();
        return attempt.retryWhen(Retry.backoff(Long.MAX_VALUE, Duration.ofMillis(100))
                        .scheduler(writeThread)
                        .maxBackoff(Duration.ofSeconds(2))
                        .filter(this::noteIfRetriable))
                .doOnSuccess(_ -> answered.set(true))
                .doFinally(_ -> {
                    // Stopping ends a retry too.
                    if (retrying.decrementAndGet() == 0 && answered.get() && failing.getAndSet(false)) {
                        LOG.info("Cassandra takes writes again.");
                    }
                });
    }

    private boolean noteIfRetriable(Throwable failure) {
        if (RetryCause.refusesRows(failure) || database.session().isClosed()) {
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
