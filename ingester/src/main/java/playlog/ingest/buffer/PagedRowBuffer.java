package playlog.ingest.buffer;

import com.google.common.primitives.Shorts;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import playlog.cassandra.plays.EncodedPlay;
import playlog.ingest.decode.PendingRecord;
import playlog.ingest.offsets.PendingFetch;

/**
 * Waiting plays, end to end in pages and in the order they came. As objects they would keep the garbage collector busier
 * than the parser. Plays leave chain by chain, and a page goes once it and all older ones are empty.
 */
public final class PagedRowBuffer {
    static final long NONE = -1;

    /** Larger than any play, whose size must fit a short. */
    private static final int PAGE_BYTES = 64 * 1024;

    /** Pages outlive the young generation, so each new one brings a full collection closer. */
    private static final int SPARE_PAGES = 64;

    private static final int SIZE = 0;
    private static final int FETCH = 2;
    private static final int NEXT = 4;
    private static final int OFFSET = 12;
    private static final int APPENDED_AT = 20;
    private static final int ROW = 28;

    /** In the place of a fetch's index. */
    private static final short TAKEN = -1;

    /** A play's share of the fetches and of the index of groups. */
    private static final int BOOKKEEPING_BYTES = 48;

    private record Page(ByteBuffer bytes, List<PendingFetch> fetches) {
        Page() {
            this(ByteBuffer.allocate(PAGE_BYTES), new ArrayList<>());
        }

        int size(int start) {
            return bytes.getShort(start + SIZE);
        }

        /** A copy, so that a write which is stuck holds on to no page. */
        PendingRecord<EncodedPlay> read(int start) {
            EncodedPlay row = EncodedPlay.copyOf(bytes, start + ROW, size(start) - ROW);
            return new PendingRecord<>(
                    fetches.get(bytes.getShort(start + FETCH)),
                    bytes.getLong(start + OFFSET),
                    bytes.getLong(start + APPENDED_AT),
                    row.writeTime(),
                    heapBytes(row),
                    row);
        }

        void clear() {
            bytes.clear();
            fetches.clear();
        }
    }

    private final List<Page> pages = new ArrayList<>(List.of(new Page()));
    private final Queue<Page> spare = new ArrayDeque<>();

    /** A position counts bytes from the start of the first page there ever was. */
    private long pagesGone;

    /** Where in the first page the oldest play starts. */
    private int oldest;

    private long gapBytes;

    /** About what it costs to hold the row. */
    public static int heapBytes(EncodedPlay row) {
        return BOOKKEEPING_BYTES + ROW + row.size();
    }

    /** Adds a play to the chain that ends at the given position, or to a new one, and returns its own position. */
    long add(PendingRecord<EncodedPlay> pending, long previous) {
        int size = ROW + pending.content().size();
        Page page = pages.getLast();
        if (page.bytes().remaining() < size) {
            page = spare.isEmpty() ? new Page() : spare.remove();
            pages.add(page);
        }
        List<PendingFetch> fetches = page.fetches();
        if (fetches.isEmpty() || fetches.getLast() != pending.fetch()) {
            fetches.add(pending.fetch());
        }
        ByteBuffer bytes = page.bytes();
        long position = (pagesGone + pages.size() - 1) * PAGE_BYTES + bytes.position();
        bytes.putShort(Shorts.checkedCast(size))
                .putShort((short) (fetches.size() - 1))
                .putLong(NONE)
                .putLong(pending.offset())
                .putLong(pending.appendedAt());
        pending.content().writeTo(bytes);
        if (previous != NONE) {
            page(previous).bytes().putLong(inPage(previous) + NEXT, position);
        }
        return position;
    }

    /** Takes the oldest play, and those that follow it in its chain. There must be one. */
    List<PendingRecord<EncodedPlay>> takeOldestChain() {
        List<PendingRecord<EncodedPlay>> chain = new ArrayList<>();
        long position = pagesGone * PAGE_BYTES + oldest;
        while (position != NONE) {
            Page page = page(position);
            int start = inPage(position);
            chain.add(page.read(start));
            page.bytes().putShort(start + FETCH, TAKEN);
            gapBytes += page.size(start);
            position = page.bytes().getLong(start + NEXT);
        }
        dropEmptyPages();
        return chain;
    }

    /** Memory that plays have left, and that is freed only once older plays leave too. */
    long gapBytes() {
        return gapBytes;
    }

    private void dropEmptyPages() {
        while (skipTaken() && pages.size() > 1) {
            recycle(pages.remove(0));
            pagesGone++;
            oldest = 0;
        }
        if (oldest == pages.get(0).bytes().position()) {
            // An ingester that keeps up uses one page over and over.
            pages.get(0).clear();
            oldest = 0;
        }
    }

    /** Moves on to the first page's oldest play, and says whether the page turned out to be empty. */
    private boolean skipTaken() {
        Page page = pages.get(0);
        while (oldest < page.bytes().position() && page.bytes().getShort(oldest + FETCH) == TAKEN) {
            gapBytes -= page.size(oldest);
            oldest += page.size(oldest);
        }
        return oldest == page.bytes().position();
    }

    private void recycle(Page page) {
        if (spare.size() < SPARE_PAGES) {
            page.clear();
            spare.add(page);
        }
    }

    private Page page(long position) {
        return pages.get((int) (position / PAGE_BYTES - pagesGone));
    }

    private static int inPage(long position) {
        return (int) (position % PAGE_BYTES);
    }
}
