package playlog.cassandra.search;

import java.util.List;
import java.util.stream.IntStream;

/**
 * Divides search keys among partitions, by their first character and a range of their second. A first character has at most
 * 32 ranges, in the keys' order, so a query of one character can walk them without an index of those in use.
 */
final class NameBuckets {
    /** Unicode gives an alphabet a block of about this size. */
    private static final int BLOCK = 128;

    private static final int LETTERS_PER_RANGE = 4;

    /** From here on come ideographs and syllables, which are so many that the first alone spreads the keys. */
    private static final int FIRST_IDEOGRAPH = 0x3400;

    private NameBuckets() {}

    static String of(String key) {
        int first = key.codePointAt(0);
        int next = Character.charCount(first);
        return Ranges.after(first).bucket(first, next < key.length() ? key.codePointAt(next) : 0);
    }

    /** The buckets of the keys that begin with the prefix, in the keys' order. */
    static List<String> covering(String prefix) {
        int first = prefix.codePointAt(0);
        if (prefix.length() > Character.charCount(first)) {
            return List.of(of(prefix));
        }
        Ranges ranges = Ranges.after(first);
        return IntStream.iterate(
                        ranges.lowest(), second -> second <= ranges.highest(), second -> second + ranges.width())
                .mapToObj(second -> ranges.bucket(first, second))
                .toList();
    }

    /** Ranges of second characters, by their starts. The lowest and the highest also take all that lies beyond them. */
    private record Ranges(int lowest, int highest, int width) {
        static Ranges after(int first) {
            if (first < BLOCK) {
                return new Ranges('a' - 1, 'z', 1);
            }
            int block = first / BLOCK * BLOCK;
            return new Ranges(
                    block, first < FIRST_IDEOGRAPH ? block + BLOCK - LETTERS_PER_RANGE : block, LETTERS_PER_RANGE);
        }

        String bucket(int first, int second) {
            return Character.toString(first) + Character.toString(Math.clamp(second, lowest, highest) / width * width);
        }
    }
}
