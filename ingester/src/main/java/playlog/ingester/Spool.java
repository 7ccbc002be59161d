package playlog.ingester;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import playlog.store.PlayRow;

/**
 * Waiting plays, end to end in pages and in the order they came. As objects they would keep the garbage collector busier
 * than the parser. Plays leave in any order, and a page goes once it and all older ones are empty.
 */
final class Spool {
    static final long NONE = -1;

    /** A play takes at most a tenth of this. */
    private static final int PAGE_BYTES = 64 * 1024;

    private static final int SIZE = 0;
    private static final int SPAN = 2;
    private static final int LINK = 4;
    private static final int OFFSET = 12;
    private static final int APPENDED_AT = 20;
    private static final int ROW = 28;

    /** In the place of a span's index. */
    private static final short TAKEN = -1;

    /** A play's share of the spans and of the window's index. */
    private static final int BOOKKEEPING_BYTES = 48;

    private record Page(ByteBuffer bytes, List<Span> spans) {
        Page() {
            this(ByteBuffer.allocate(PAGE_BYTES), new ArrayList<>());
        }
    }

    private final List<Page> pages = new ArrayList<>(List.of(new Page()));

    /** A position counts bytes from the start of the first page there ever was. */
    private long pagesGone;

    /** Where in the first page the oldest play starts. */
    private int oldest;

    private long gapBytes;

    /** About what it costs to hold the row. */
    static int heapBytes(PlayRow row) {
        return BOOKKEEPING_BYTES + ROW + row.size();
    }

    /** Adds a play, with a link to another position or to {@link #NONE}, and returns its position. */
    long add(Entry<PlayRow> entry, long link) {
        int size = ROW + entry.content().size();
        Page page = pages.get(pages.size() - 1);
        if (page.bytes().remaining() < size) {
            page = new Page();
            pages.add(page);
        }
        List<Span> spans = page.spans();
        if (spans.isEmpty() || spans.get(spans.size() - 1) != entry.span()) {
            spans.add(entry.span());
        }
        ByteBuffer bytes = page.bytes();
        long position = (pagesGone + pages.size() - 1) * PAGE_BYTES + bytes.position();
        bytes.putShort((short) size)
                .putShort((short) (spans.size() - 1))
                .putLong(link)
                .putLong(entry.offset())
                .putLong(entry.appendedAt());
        entry.content().writeTo(bytes);
        return position;
    }

    /** Takes the play at the position and all that its link leads to. The last of the chain comes first. */
    List<Entry<PlayRow>> takeChain(long first) {
        List<Entry<PlayRow>> chain = new ArrayList<>();
        long position = first;
        while (position != NONE) {
            chain.add(read(position));
            ByteBuffer bytes = page(position).bytes();
            int start = inPage(position);
            bytes.putShort(start + SPAN, TAKEN);
            gapBytes += bytes.getShort(start + SIZE);
            position = bytes.getLong(start + LINK);
        }
        skipTaken();
        Collections.reverse(chain);
        return chain;
    }

    /** The play that has waited longest. There must be one. */
    PlayRow oldest() {
        return read(pagesGone * PAGE_BYTES + oldest).content();
    }

    /** Memory that plays have left, and that is freed only once older plays leave too. */
    long gapBytes() {
        return gapBytes;
    }

    /** A copy, so that a write which is stuck holds on to no page. */
    private Entry<PlayRow> read(long position) {
        Page page = page(position);
        ByteBuffer bytes = page.bytes();
        int start = inPage(position);
        PlayRow row = PlayRow.copyOf(bytes, start + ROW, bytes.getShort(start + SIZE) - ROW);
        return new Entry<>(
                page.spans().get(bytes.getShort(start + SPAN)),
                bytes.getLong(start + OFFSET),
                bytes.getLong(start + APPENDED_AT),
                row.writeTime(),
                heapBytes(row),
                row);
    }

    private void skipTaken() {
        while (true) {
            Page page = pages.get(0);
            if (oldest < page.bytes().position()) {
                if (page.bytes().getShort(oldest + SPAN) != TAKEN) {
                    return;
                }
                int size = page.bytes().getShort(oldest + SIZE);
                oldest += size;
                gapBytes -= size;
            } else if (pages.size() > 1) {
                pages.remove(0);
                pagesGone++;
                oldest = 0;
            } else {
                // An ingester that keeps up uses one page over and over.
                page.bytes().clear();
                page.spans().clear();
                oldest = 0;
                return;
            }
        }
    }

    private Page page(long position) {
        return pages.get((int) (position / PAGE_BYTES - pagesGone));
    }

    private static int inPage(long position) {
        return (int) (position % PAGE_BYTES);
    }
}
