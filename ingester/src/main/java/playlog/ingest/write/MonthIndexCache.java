package playlog.ingest.write;

import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import java.security.SecureRandom;
import java.util.Arrays;
import playlog.cassandra.plays.EncodedPlay;

/**
 * Remembers which months {@code months_by_user} is known to list, to save a write for most plays. No event removes an
 * entry from that table, so the cache is wrong only when the table was pruned or has lost rows, and must then be forgotten.
 *
 * <p>It is set-associative, first in first out, and holds 64-bit fingerprints. Their hash has a random key and is independent of
 * the one that picks the set, so whatever ids users choose, about one new month in 10^18 is taken for a known one. For the write
 * thread.
 */
public final class MonthIndexCache {
    private static final int WAYS = 16;
    private static final int MAX_SETS = 1 << 22;
    private static final long EMPTY = 0;

    private final HashFunction fingerprints;
    private final long[] slots;
    private int generation;
    private long additions;
    private long prunedAt;

    public MonthIndexCache(long bytes) {
        SecureRandom random = new SecureRandom();
        fingerprints = Hashing.sipHash24(random.nextLong(), random.nextLong());
        slots = new long[Math.clamp(bytes / Long.BYTES / WAYS, 1, MAX_SETS) * WAYS];
    }

    /** Takes a sixteenth of a heap of up to 256 MiB, which the rest of the ingester needs, and a quarter of any more. */
    public static MonthIndexCache forHeap(long heapBytes) {
        long needed = Math.min(heapBytes, 256 << 20);
        return new MonthIndexCache(needed / 16 + (heapBytes - needed) / 4);
    }

    boolean contains(EncodedPlay.Partition partition) {
        return contains(firstSlot(partition), fingerprint(partition));
    }

    /** Changes whenever the cache is forgotten. */
    int generation() {
        return generation;
    }

    public long additions() {
        return additions;
    }

    /** Only for an entry that Cassandra has acknowledged. One sent in an earlier generation may be among the lost rows. */
    void add(EncodedPlay.Partition partition, int sentInGeneration) {
        if (sentInGeneration != generation) {
            return;
        }
        int first = firstSlot(partition);
        long fingerprint = fingerprint(partition);
        if (!contains(first, fingerprint)) {
            System.arraycopy(slots, first, slots, first + 1, WAYS - 1);
            slots[first] = fingerprint;
        }
        additions++;
    }

    /** See {@link playlog.cassandra.plays.IndexPruneTime}. */
    public long prunedAt() {
        return prunedAt;
    }

    /** Entries have been deleted at this write time. */
    public void pruned(long writeTime) {
        prunedAt = writeTime;
        forget();
    }

    public void forget() {
        Arrays.fill(slots, EMPTY);
        generation++;
    }

    private boolean contains(int first, long fingerprint) {
        for (int slot = first; slot < first + WAYS; slot++) {
            if (slots[slot] == fingerprint) {
                return true;
            }
        }
        return false;
    }

    private int firstSlot(EncodedPlay.Partition partition) {
        return Math.floorMod(Long.hashCode(partition.hash()), slots.length / WAYS) * WAYS;
    }

    private long fingerprint(EncodedPlay.Partition partition) {
        long hash = fingerprints
                .newHasher()
                .putLong(partition.idHigh())
                .putLong(partition.idLow())
                .putInt(partition.month())
                .hash()
                .asLong();
        return hash == EMPTY ? 1 : hash;
    }
}
