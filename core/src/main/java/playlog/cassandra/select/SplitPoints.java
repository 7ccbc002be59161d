package playlog.cassandra.select;

import java.util.stream.LongStream;

/** Where to split a range of whole numbers. */
final class SplitPoints {
    /** A refused read costs as much as a hundred empty ones, so many narrow parts are cheaper than halves. */
    static final int FAN_OUT = 128;

    private SplitPoints() {}

    /**
     * The first value of each part but the first, in ascending order. Values from 0 to {@code likelyMax} get the narrow
     * parts, and whatever lies to either side of them one part.
     */
    static LongStream within(long first, long last, long likelyMax) {
        long low = Math.max(first, 0);
        long high = Math.min(last, likelyMax);
        if (low > high) {
            return multiples(first, last);
        }
        return LongStream.concat(LongStream.of(low, high + 1), multiples(low, high))
                .filter(point -> point > first && point <= last)
                .sorted();
    }

    /** Round numbers, so that reads of overlapping ranges have parts in common. */
    private static LongStream multiples(long first, long last) {
        long step = 1;
        while ((last - first) / step >= FAN_OUT) {
            step *= FAN_OUT;
        }
        long width = step;
        return LongStream.rangeClosed(Math.floorDiv(first, width) + 1, Math.floorDiv(last, width))
                .map(multiple -> multiple * width);
    }
}
