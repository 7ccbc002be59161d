package playlog.ingester;

import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import playlog.store.PlayRow;

/** Plays waiting in groups, one growing group for each month bucket. One that reaches the batch size is set aside. */
final class Window {
    private final int batchSize;
    private final Spool spool = new Spool();
    private final Queue<List<Entry<PlayRow>>> full = new ArrayDeque<>();

    /**
     * From a bucket's hash to its group: the position of its newest play, which links to the others, times the batch
     * size, plus their number. Buckets with one hash share a group, and the writer tells them apart.
     */
    private final Long2LongOpenHashMap growing = new Long2LongOpenHashMap();

    Window(int batchSize) {
        this.batchSize = batchSize;
        growing.defaultReturnValue(Spool.NONE * batchSize);
    }

    void add(Entry<PlayRow> entry) {
        long bucket = entry.content().partition().hash();
        long group = growing.get(bucket);
        long position = spool.add(entry, newest(group));
        int size = size(group) + 1;
        if (size < batchSize) {
            growing.put(bucket, position * batchSize + size);
        } else {
            growing.remove(bucket);
            full.add(spool.takeChain(position));
        }
    }

    int fullGroups() {
        return full.size();
    }

    boolean hasGrowing() {
        return !growing.isEmpty();
    }

    long gapBytes() {
        return spool.gapBytes();
    }

    List<Entry<PlayRow>> takeFull() {
        return full.remove();
    }

    /** Removes the oldest growing groups that fit one batch, and returns their plays group by group. */
    List<Entry<PlayRow>> takeOldest() {
        List<Entry<PlayRow>> batch = new ArrayList<>();
        while (hasGrowing()) {
            long bucket = spool.oldest().partition().hash();
            if (batch.size() + size(growing.get(bucket)) > batchSize) {
                break;
            }
            batch.addAll(spool.takeChain(newest(growing.remove(bucket))));
        }
        return batch;
    }

    private long newest(long group) {
        return group / batchSize;
    }

    private int size(long group) {
        return (int) (group % batchSize);
    }
}
