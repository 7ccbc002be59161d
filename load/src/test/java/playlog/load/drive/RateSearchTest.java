package playlog.load.drive;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;

class RateSearchTest {
    @Property(tries = 200, seed = "1")
    void findsAPassingRateWithinTenPercentOfTheLimit(
            @ForAll @LongRange(min = 100, max = 1_000_000) long limit,
            @ForAll @LongRange(min = 1, max = 1_000_000) long firstRate)
            throws InterruptedException {
        var tried = new ArrayList<Long>();
        long highest = RateSearch.highest(firstRate, rate -> tried.add(rate) && rate <= limit);

        assertThat(highest).isBetween(limit * 9 / 10, limit);
        assertThat(tried).doesNotHaveDuplicates().hasSizeLessThan(26);
    }

    @Test
    void returnsZeroWhenNoRatePasses() throws InterruptedException {
        assertThat(RateSearch.highest(1000, _ -> false)).isZero();
    }
}
