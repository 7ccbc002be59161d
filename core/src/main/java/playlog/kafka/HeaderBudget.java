package playlog.kafka;

/** Chooses which of one record's headers are kept: those that still fit, in their order. */
public final class HeaderBudget {
    /** The prefix of Playlog's own headers. They have a budget of their own, so that no others crowd them out. */
    public static final String OWN_PREFIX = "playlog.";

    static final int MAX_BYTES = 16 * 1024;

    /** A header's approximate overhead on the heap, so that empty headers use up the budget too. */
    public static final int OVERHEAD_BYTES = 100;

    private long ownBytesLeft = MAX_BYTES;
    private long otherBytesLeft = MAX_BYTES;

    /** Whether the next header, of so many bytes in name and value, is kept. */
    public boolean admits(String name, long bytes) {
        boolean own = name.startsWith(OWN_PREFIX);
        long left = (own ? ownBytesLeft : otherBytesLeft) - OVERHEAD_BYTES - bytes;
        if (left < 0) {
            return false;
        }
        if (own) {
            ownBytesLeft = left;
        } else {
            otherBytesLeft = left;
        }
        return true;
    }
}
