package playlog.cassandra;

import com.google.common.collect.Iterables;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.function.Supplier;
import playlog.cassandra.wire.EncodedBatch;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Sends each request at once, and passes its failure on. */
public record DirectRequests(KeyspaceSession database) implements Requests {
    private static final int ROWS_PER_BATCH = 50;
    private static final int BATCHES_AT_ONCE = 16;

    /** A batch holds one partition, so Cassandra's thresholds for batches do not apply. */
    @Override
    public Mono<Void> write(List<Mutation> mutations) {
        return Flux.fromIterable(Mutation.byPartition(mutations))
                .flatMapIterable(partition -> Iterables.partition(partition, ROWS_PER_BATCH))
                .flatMap(
                        batch -> call(
                                () -> database.session().executeAsync(EncodedBatch.of(database.keyspaceId(), batch))),
                        BATCHES_AT_ONCE)
                .then();
    }

    @Override
    public <T> Mono<T> call(Supplier<CompletionStage<T>> request) {
        return Mono.fromCompletionStage(request);
    }
}
