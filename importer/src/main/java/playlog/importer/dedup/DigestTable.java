package playlog.importer.dedup;

import java.util.Arrays;

/**
 * An open-addressing hash table from 128-bit digests to 64-bit states, at 24 bytes a slot. Segments grow one at a time,
 * so a resize never copies the whole table. A segment at its size limit is cleared, which only lets duplicates through.
 */
final class DigestTable {
    private static final int SEGMENTS = 256;
    private static final int LONGS_PER_SLOT = 3;
    private static final int INITIAL_SLOTS = 16;

    private final long[][] segments = new long[SEGMENTS][INITIAL_SLOTS * LONGS_PER_SLOT];
    private final int[] sizes = new int[SEGMENTS];
    private final long maxSegmentLongs;
    private boolean hasEvicted;

    DigestTable(long maxBytes) {
        maxSegmentLongs = maxBytes / SEGMENTS / Long.BYTES;
    }

    /** Sets the digest's state, and returns false if it had that one already. */
    boolean put(long high, long low, long state) {
        int index = (int) (high >>> 56);
        if (sizes[index] * 4L >= segments[index].length / LONGS_PER_SLOT * 3L) {
            growOrClear(index);
        }
        long[] segment = segments[index];
        // Zero marks a free slot.
        long marked = high | 1;
        int slot = find(segment, marked, low);
        if (segment[slot] == 0) {
            sizes[index]++;
        } else if (segment[slot + 2] == state) {
            return false;
        }
        segment[slot] = marked;
        segment[slot + 1] = low;
        segment[slot + 2] = state;
        return true;
    }

    boolean hasEvicted() {
        return hasEvicted;
    }

    private void growOrClear(int index) {
        long[] full = segments[index];
        if (full.length * 2L > maxSegmentLongs) {
            Arrays.fill(full, 0);
            sizes[index] = 0;
            hasEvicted = true;
            return;
        }
        long[] larger = new long[full.length * 2];
        for (int slot = 0; slot < full.length; slot += LONGS_PER_SLOT) {
            if (full[slot] != 0) {
                System.arraycopy(full, slot, larger, find(larger, full[slot], full[slot + 1]), LONGS_PER_SLOT);
            }
        }
        segments[index] = larger;
    }

    /** The digest's slot, or the free one where it belongs. */
    private static int find(long[] segment, long high, long low) {
        int slot = ((int) low & (segment.length / LONGS_PER_SLOT - 1)) * LONGS_PER_SLOT;
        while (segment[slot] != 0 && (segment[slot] != high || segment[slot + 1] != low)) {
            slot = (slot + LONGS_PER_SLOT) % segment.length;
        }
        return slot;
    }
}
