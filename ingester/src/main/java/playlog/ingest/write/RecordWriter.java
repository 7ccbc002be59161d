package playlog.ingest.write;

import java.util.List;
import playlog.ingest.decode.PendingRecord;
import reactor.core.publisher.Flux;

/** Writes one lane's records. It is called on the write thread, and must not block. */
public interface RecordWriter<T> {
    /** Retries for as long as it takes. It completes once each record is either written or emitted for another lane. */
    Flux<? extends PendingRecord<?>> write(List<PendingRecord<T>> records);
}
