package playlog.ingest.buffer;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import playlog.ingest.decode.PendingRecord;

/** Hands out records in order, one batch at a time. */
final class OrderedBuffer<T> implements LaneBuffer<T> {
    private final Queue<PendingRecord<T>> waiting = new ArrayDeque<>();
    private final AtomicLong heldBytes = new AtomicLong();
    private final long limitBytes;
    private final int batchSize;
    private boolean writing;

    OrderedBuffer(long limitBytes, int batchSize) {
        this.limitBytes = limitBytes;
        this.batchSize = batchSize;
    }

    @Override
    public void add(PendingRecord<T> record) {
        waiting.add(record);
        heldBytes.addAndGet(record.heapBytes());
    }

    @Override
    public @Nullable List<PendingRecord<T>> take() {
        if (writing || waiting.isEmpty()) {
            return null;
        }
        writing = true;
        List<PendingRecord<T>> batch = new ArrayList<>();
        while (batch.size() < batchSize && !waiting.isEmpty()) {
            batch.add(waiting.remove());
        }
        return batch;
    }

    @Override
    public void release(List<PendingRecord<T>> batch) {
        writing = false;
        heldBytes.addAndGet(-LaneBuffer.heapBytes(batch));
    }

    @Override
    public boolean isFull() {
        return heldBytes() >= limitBytes;
    }

    @Override
    public long heldBytes() {
        return heldBytes.get();
    }

    @Override
    public long limitBytes() {
        return limitBytes;
    }
}
