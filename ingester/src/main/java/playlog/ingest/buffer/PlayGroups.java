package playlog.ingest.buffer;

import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import playlog.cassandra.plays.EncodedPlay;
import playlog.ingest.decode.PendingRecord;

/** Waiting plays, in groups that share a month bucket. They leave group by group, the oldest first. */
final class PlayGroups {
    private final int largeGroup;
    private final int groupLimit;
    private final PagedRowBuffer buffer = new PagedRowBuffer();

    /**
     * From a bucket's hash to its group that can still grow: the position of its newest play, times the limit, plus the
     * number of its plays. Buckets with one hash share a group, and the writer tells them apart.
     */
    private final Long2LongOpenHashMap growing = new Long2LongOpenHashMap();

    private int plays;
    private int playsInLargeGroups;

    /**
     * @param largeGroup the size from which a group counts as large
     * @param groupLimit the size at which the bucket starts another group
     */
    PlayGroups(int largeGroup, int groupLimit) {
        this.largeGroup = largeGroup;
        this.groupLimit = groupLimit;
        growing.defaultReturnValue(PagedRowBuffer.NONE * groupLimit);
    }

    void add(PendingRecord<EncodedPlay> pending) {
        long bucket = pending.content().partition().hash();
        long group = growing.get(bucket);
        long position = buffer.add(pending, group / groupLimit);
        int size = (int) (group % groupLimit) + 1;
        if (size < groupLimit) {
            growing.put(bucket, position * groupLimit + size);
        } else {
            growing.remove(bucket);
        }
        plays++;
        playsInLargeGroups += ifLarge(size) - ifLarge(size - 1);
    }

    int plays() {
        return plays;
    }

    boolean isMostlyLargeGroups() {
        return playsInLargeGroups > plays / 2;
    }

    long gapBytes() {
        return buffer.gapBytes();
    }

    /** Removes the oldest groups until it has that many plays, or all there are. */
    List<PendingRecord<EncodedPlay>> takeOldest(int wanted) {
        List<PendingRecord<EncodedPlay>> batch = new ArrayList<>();
        while (plays > 0 && batch.size() < wanted) {
            List<PendingRecord<EncodedPlay>> group = buffer.takeOldestChain();
            if (group.size() < groupLimit) {
                growing.remove(group.getFirst().content().partition().hash());
            }
            plays -= group.size();
            playsInLargeGroups -= ifLarge(group.size());
            batch.addAll(group);
        }
        return batch;
    }

    private int ifLarge(int size) {
        return size >= largeGroup ? size : 0;
    }
}
