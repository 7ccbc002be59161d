package playlog.ingester;

/**
 * One record on its way to being finished.
 *
 * @param appendedAt the broker's append time, in milliseconds
 * @param writeTime its place in the order of all changes, in microseconds
 * @param heapBytes about what it costs to hold
 */
record Entry<T>(Span span, long offset, long appendedAt, long writeTime, int heapBytes, T content) {

    <R> Entry<R> with(R other) {
        return new Entry<>(span, offset, appendedAt, writeTime, heapBytes, other);
    }
}
