package playlog.format;

import static java.text.Normalizer.Form.NFC;
import static java.text.Normalizer.Form.NFD;
import static java.util.stream.Collectors.joining;

import java.text.Normalizer;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Unicode NFC in linear time. The JDK orders a run of combining marks by insertion, which is quadratic, so a long run
 * is handed to it already in order.
 */
final class Nfc {
    /** Unicode's bound for the text of any language (UAX #15, Stream-Safe Text Format). */
    private static final int LONGEST_ORDINARY_RUN = 30;

    private static final Pattern LONG_RUN = Pattern.compile("(?<!\\p{M})\\p{M}{" + (LONGEST_ORDINARY_RUN + 1) + ",}");

    private Nfc() {}

    static String normalize(String text) {
        String ordered = text.length() <= LONGEST_ORDINARY_RUN
                ? text
                : LONG_RUN.matcher(text).replaceAll(run -> inCanonicalOrder(run.group()));
        return Normalizer.normalize(ordered, NFC);
    }

    /** A stable bucket sort by combining class, in which no mark passes one of class 0. */
    private static String inCanonicalOrder(String marks) {
        StringBuilder ordered = new StringBuilder();
        SortedMap<Integer, StringBuilder> buckets = new TreeMap<>();
        marks.codePoints().flatMap(Nfc::decomposed).forEach(mark -> {
            Integer rank = CombiningClasses.RANKS.get(mark);
            if (rank == null) {
                buckets.values().forEach(ordered::append);
                buckets.clear();
                ordered.appendCodePoint(mark);
            } else {
                buckets.computeIfAbsent(rank, _ -> new StringBuilder()).appendCodePoint(mark);
            }
        });
        buckets.values().forEach(ordered::append);
        return ordered.toString();
    }

    private static IntStream decomposed(int mark) {
        return CombiningClasses.RANKS.containsKey(mark)
                ? IntStream.of(mark)
                : Normalizer.normalize(Character.toString(mark), NFD).codePoints();
    }

    /** The JDK does not publish the classes, so they are inferred from how it orders the marks, on first use. */
    private static final class CombiningClasses {
        private static final String OF_LOWEST_CLASS = "\u0334";
        private static final String OF_HIGHEST_CLASS = "\u0345";

        /** For each mark that is its own decomposition and not of class 0, a number that sorts as its class does. */
        static final Map<Integer, Integer> RANKS = ranks();

        private static Map<Integer, Integer> ranks() {
            String movable = IntStream.rangeClosed(0, Character.MAX_CODE_POINT)
                    .filter(point -> Character.getType(point) == Character.NON_SPACING_MARK
                            || Character.getType(point) == Character.COMBINING_SPACING_MARK)
                    .mapToObj(Character::toString)
                    .filter(mark -> isNfd(mark) && !isNfd(OF_HIGHEST_CLASS + mark + OF_LOWEST_CLASS))
                    .collect(joining());
            Map<Integer, Integer> ranks = new HashMap<>();
            String previous = OF_LOWEST_CLASS;
            int rank = 0;
            for (int mark : Normalizer.normalize(movable, NFD).codePoints().toArray()) {
                if (!isNfd(Character.toString(mark) + previous)) {
                    rank++;
                }
                ranks.put(mark, rank);
                previous = Character.toString(mark);
            }
            return ranks;
        }

        private static boolean isNfd(String text) {
            return Normalizer.isNormalized(text, NFD);
        }
    }
}
