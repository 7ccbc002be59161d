package playlog.cassandra.select;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class ColumnRangeTest {
    @Property(seed = "1", tries = 500)
    void splittingNarrowsAnyRangeOfTextsToEachTextInIt(
            @ForAll("texts") String low, @ForAll("texts") String text, @ForAll("texts") String high) {
        ColumnRange range = TextRange.ALL.above(low).below(high);
        Predicate<ColumnRange> holds = part -> compare(part.bounds().get(0), text) <= 0
                && compare(text, part.bounds().get(1)) < 0;

        assertThat(holds.test(range)).isEqualTo(compare(low, text) < 0 && compare(text, high) < 0);
        assertThat(narrowed(holds.test(range) ? range : TextRange.ALL, holds)).isEqualTo(text);
    }

    @Property(seed = "2", tries = 500)
    void splittingNarrowsAnyRangeOfIntsToEachIntInIt(@ForAll int low, @ForAll int number, @ForAll int high) {
        ColumnRange range = NumberRange.INTS.above(low).below(high);
        Predicate<ColumnRange> holds = part -> !part.isEmpty()
                && (int) part.bounds().get(0) <= number
                && number <= (int) part.bounds().get(1);

        assertThat(holds.test(range)).isEqualTo(low < number && number < high);
        assertThat(narrowed(holds.test(range) ? range : NumberRange.INTS, holds))
                .isEqualTo(number);
    }

    @Provide
    Arbitrary<String> texts() {
        return Arbitraries.of(0, 1, 0x61, 0x62, 0x7f, 0x80, 0xd7ff, 0xe000, 0xffff, 0x10000, 0x10fffe, 0x10ffff)
                .map(point -> Character.toString(point))
                .list()
                .ofMaxSize(4)
                .map(letters -> String.join("", letters));
    }

    /** Follows the one part of each split that holds the value. */
    private static Object narrowed(ColumnRange start, Predicate<ColumnRange> holds) {
        ColumnRange range = start;
        for (int splits = 0; range.onlyValue() == null; splits++) {
            List<ColumnRange> parts = range.split();
            assertThat(splits).isLessThan(30);
            assertThat(parts).hasSizeGreaterThan(1).noneMatch(ColumnRange::isEmpty);
            assertThat(parts.get(0).through(parts.getLast())).isEqualTo(range);
            List<ColumnRange> holding = parts.stream().filter(holds).toList();
            assertThat(holding).hasSize(1);
            range = holding.get(0);
        }
        return range.onlyValue();
    }

    private static int compare(Object one, Object other) {
        return Arrays.compareUnsigned(((String) one).getBytes(UTF_8), ((String) other).getBytes(UTF_8));
    }
}
