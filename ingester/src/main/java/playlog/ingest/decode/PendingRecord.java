package playlog.ingest.decode;

import org.jspecify.annotations.Nullable;
import playlog.ingest.offsets.PendingFetch;

/**
 * One record between its decoding and its completion.
 *
 * @param appendedAt the broker's append time, in milliseconds
 * @param writeTime its place in the order of all changes, in microseconds
 * @param heapBytes about what it costs to hold
 */
public record PendingRecord<T>(
        PendingFetch fetch, long offset, long appendedAt, long writeTime, int heapBytes, T content) {
    public <R> PendingRecord<R> with(R other) {
        return new PendingRecord<>(fetch, offset, appendedAt, writeTime, heapBytes, other);
    }

    /** This record, if its content has the type. */
    @SuppressWarnings("unchecked")
    public <R> @Nullable PendingRecord<R> as(Class<R> type) {
        return type.isInstance(content) ? (PendingRecord<R>) this : null;
    }

    /** Lets the offset be committed past this record. */
    public void complete() {
        fetch.completeOne();
    }
}
