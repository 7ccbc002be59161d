package playlog.cassandra;

import com.datastax.oss.driver.api.core.cql.AsyncResultSet;
import com.datastax.oss.driver.api.core.cql.BoundStatement;
import com.datastax.oss.driver.api.core.cql.Row;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.function.Supplier;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Sends requests to Cassandra. The ingester limits and retries them, and a command fails at the first error. */
public interface Requests {
    KeyspaceSession database();

    /** Completes when all are stored. */
    Mono<Void> write(List<Mutation> mutations);

    /** The same in fewer requests, where a partition's mutations are not consecutive. */
    default Mono<Void> writeGrouped(List<Mutation> mutations) {
        return write(Mutation.byPartition(mutations).stream()
                .flatMap(Collection::stream)
                .toList());
    }

    /** The rows of every page. A page is asked for once the one before has been passed on. */
    default Flux<Row> read(BoundStatement statement) {
        return call(() -> database().session().executeAsync(statement))
                .expand(page -> page.hasMorePages() ? call(page::fetchNextPage) : Mono.empty())
                .flatMapIterable(AsyncResultSet::currentPage);
    }

    /** The result of a request that can be repeated. */
    <T> Mono<T> call(Supplier<CompletionStage<T>> request);
}
