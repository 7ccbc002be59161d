package playlog.ingest.decode;

import playlog.ingest.offsets.PendingFetch;

/**
 * One record on its way to being finished.
 *
 * @param appendedAt the broker's append time, in milliseconds
 * @param writeTime its place in the order of all changes, in microseconds
 * @param heapBytes about what it costs to hold
 */
public record PendingRecord<T>(
        PendingFetch span, long offset, long appendedAt, long writeTime, int heapBytes, T content) {

    public <R> PendingRecord<R> with(R other) {
        return new PendingRecord<>(span, offset, appendedAt, writeTime, heapBytes, other);
    }
}
