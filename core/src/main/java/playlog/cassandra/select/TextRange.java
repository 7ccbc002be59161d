package playlog.cassandra.select;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import playlog.format.RawFields;

/** The texts from one, inclusive, to another, exclusive, in Cassandra's order: that of their code points. */
public record TextRange(String from, String to) implements ColumnRange {
    /** Its end is the highest code point, repeated beyond the longest text. */
    public static final TextRange ALL =
            new TextRange("", Character.toString(Character.MAX_CODE_POINT).repeat(RawFields.MAX_TEXT_BYTES / 4 + 1));

    private static final int LAST_ASCII = 0x7f;
    private static final int SURROGATES = Character.MAX_SURROGATE - Character.MIN_SURROGATE + 1;

    @Override
    public String restriction(String column) {
        return column + " >= ? AND " + column + " < ?";
    }

    @Override
    public List<Object> bounds() {
        return List.of(from, to);
    }

    @Override
    public boolean isEmpty() {
        return !precedes(from, to);
    }

    @Override
    public @Nullable Object onlyValue() {
        return to.equals(successor(from)) ? from : null;
    }

    @Override
    public ColumnRange above(Object value) {
        String next = successor((String) value);
        return precedes(from, next) ? new TextRange(next, to) : this;
    }

    @Override
    public ColumnRange below(Object value) {
        return precedes((String) value, to) ? new TextRange(from, (String) value) : this;
    }

    @Override
    public ColumnRange through(ColumnRange higher) {
        return new TextRange(from, ((TextRange) higher).to);
    }

    /** Splits by the first character in which the range's texts can differ. */
    @Override
    public List<ColumnRange> split() {
        int[] low = from.codePoints().toArray();
        int[] high = to.codePoints().toArray();
        int shared = Arrays.mismatch(low, high);
        int at = shared;
        // Texts with the end's character come before the end only if more follows it.
        int last = ordinal(high[shared]) - (high.length == shared + 1 ? 1 : 0);
        while (at < low.length && ordinal(low[at]) == last) {
            at++;
            last = ordinal(Character.MAX_CODE_POINT);
        }
        String stem = new String(low, 0, at);
        List<ColumnRange> parts = new ArrayList<>();
        String start = from;
        for (long point : SplitPoints.within(at < low.length ? ordinal(low[at]) : -1, last, LAST_ASCII)
                .toArray()) {
            String next = stem + Character.toString(codePoint((int) point));
            parts.add(new TextRange(start, next));
            start = next;
        }
        parts.add(new TextRange(start, to));
        return parts;
    }

    private static String successor(String text) {
        return text + '\0';
    }

    private static boolean precedes(String one, String other) {
        return Arrays.compareUnsigned(one.getBytes(UTF_8), other.getBytes(UTF_8)) < 0;
    }

    /** Numbers the code points without the surrogates, which no text can hold. */
    private static int ordinal(int codePoint) {
        return codePoint < Character.MIN_SURROGATE ? codePoint : codePoint - SURROGATES;
    }

    private static int codePoint(int ordinal) {
        return ordinal < Character.MIN_SURROGATE ? ordinal : ordinal + SURROGATES;
    }
}
