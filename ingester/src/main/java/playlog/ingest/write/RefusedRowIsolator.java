package playlog.ingest.write;

import java.util.List;
import java.util.function.Function;
import playlog.cli.FailureException;
import playlog.ingest.IngestMetrics;
import playlog.ingest.deadletter.RefusedRow;
import playlog.ingest.decode.PendingRecord;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** When Cassandra refuses some row of a batch, finds it by bisection and stores the others. */
record RefusedRowIsolator<T>(Function<List<PendingRecord<T>>, Mono<Void>> store, IngestMetrics metrics)
        implements RecordWriter<T> {
    @Override
    public Flux<PendingRecord<RefusedRow>> write(List<PendingRecord<T>> records) {
        return Mono.defer(() -> store.apply(records))
                .doOnSuccess(_ -> metrics.stored(records))
                .thenMany(Flux.<PendingRecord<RefusedRow>>empty())
                .onErrorResume(RetryCause::refusesRows, refusal -> isolate(records, refusal));
    }

    private Flux<PendingRecord<RefusedRow>> isolate(List<PendingRecord<T>> records, Throwable refusal) {
        int half = records.size() / 2;
        return half == 0
                ? Flux.just(records.getFirst().with(new RefusedRow(FailureException.rootMessage(refusal))))
                : write(records.subList(0, half)).concatWith(write(records.subList(half, records.size())));
    }
}
