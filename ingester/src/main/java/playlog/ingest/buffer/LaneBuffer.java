package playlog.ingest.buffer;

import java.util.List;
import org.jspecify.annotations.Nullable;
import playlog.ingest.decode.PendingRecord;

/** Holds one lane's records from their arrival until they are written. Only the two sizes may be read off the write thread. */
interface LaneBuffer<T> {
    void add(PendingRecord<T> record);

    /** The next batch, if one is due. It counts as held until it is {@linkplain #release released}. */
    @Nullable
    List<PendingRecord<T>> take();

    void release(List<PendingRecord<T>> batch);

    /** Whether reading should pause. A full buffer still takes the records that were already read. */
    boolean isFull();

    long heldBytes();

    long limitBytes();

    static long heapBytes(List<? extends PendingRecord<?>> records) {
        long bytes = 0;
        for (PendingRecord<?> record : records) {
            bytes += record.heapBytes();
        }
        return bytes;
    }
}
