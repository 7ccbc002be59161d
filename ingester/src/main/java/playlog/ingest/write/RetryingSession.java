package playlog.ingest.write;

import com.datastax.oss.driver.api.core.CqlIdentifier;
import com.datastax.oss.driver.api.core.cql.AsyncResultSet;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import java.util.function.Supplier;
import playlog.cassandra.KeyspaceSession;
import playlog.cassandra.Mutation;
import playlog.cassandra.Requests;
import playlog.cassandra.wire.EncodedBatch;
import playlog.ingest.IngestMetrics;
import reactor.core.publisher.Mono;

/** Sends one lane's requests to Cassandra, within its share of the limit and with retries. For the write thread. */
public record RetryingSession(
        KeyspaceSession database, AdaptiveLimiter.Share share, RetryPolicy retries, IngestMetrics metrics)
        implements Requests {
    @Override
    public Mono<Void> write(List<Mutation> mutations) {
        CqlIdentifier keyspace = database.keyspaceId();
        Function<ByteBuffer, Object> replicasOf = database.session()
                .getMetadata()
                .getTokenMap()
                .<Function<ByteBuffer, Object>>map(ring -> key -> ring.getReplicas(keyspace, key))
                .orElse(key -> key);
        return Mono.when(BatchPacker.pack(mutations, replicasOf).stream()
                .map(this::writeBatch)
                .toList());
    }

    /** Sends the mutations as one request. */
    public Mono<Void> writeBatch(List<Mutation> batch) {
        return call(() -> execute(batch)).then();
    }

    @Override
    public <T> Mono<T> call(Supplier<CompletionStage<T>> request) {
        return retries.apply(share.run(request));
    }

    private CompletionStage<AsyncResultSet> execute(List<Mutation> batch) {
        long start = System.nanoTime();
        return database.session()
                .executeAsync(EncodedBatch.of(database.keyspaceId(), batch))
                .whenComplete((_, _) -> metrics.wrote(Mutation.rows(batch), System.nanoTime() - start));
    }
}
