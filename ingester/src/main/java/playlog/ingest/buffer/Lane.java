package playlog.ingest.buffer;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import playlog.ingest.Input;
import playlog.ingest.decode.PendingRecord;
import playlog.ingest.write.RecordWriter;
import reactor.core.publisher.Flux;

/** One kind of record from some topics, with its own buffer and its own writer. */
record Lane<T>(List<Input> inputs, Class<T> kind, LaneBuffer<T> buffer, RecordWriter<T> writer) {
    /** Records that are written together. */
    record Batch<T>(Lane<T> lane, List<PendingRecord<T>> records) {
        /** Leaves out the records of partitions that have gone to another ingester. */
        Flux<? extends PendingRecord<?>> write() {
            List<PendingRecord<T>> owned = new ArrayList<>(records);
            owned.removeIf(record -> record.fetch().isAbandoned());
            return owned.isEmpty() ? Flux.empty() : lane.writer().write(owned);
        }

        void release() {
            lane.buffer().release(records);
        }
    }

    /** Buffers the record, and says so, if it belongs in this lane. */
    boolean offer(PendingRecord<?> record) {
        PendingRecord<T> own = inputs.contains(record.fetch().input()) ? record.as(kind) : null;
        if (own != null) {
            buffer.add(own);
        }
        return own != null;
    }

    @Nullable
    Batch<T> take() {
        List<PendingRecord<T>> records = buffer.take();
        return records == null ? null : new Batch<>(this, records);
    }
}
