package playlog.ingest.buffer;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BufferBudgetTest {
    private static final long MEBIBYTE = 1 << 20;
    private static final long SECOND = 1_000_000_000;

    @ParameterizedTest
    @CsvSource({"1, 8", "4, 20", "40, 64"})
    void theLimitIsFiveSecondsOfWritingWithinItsBounds(long mebibytesASecond, long limit) {
        var budget = new BufferBudget(64 * MEBIBYTE);
        budget.hold(mebibytesASecond * MEBIBYTE);

        // The minute before the write was spent gathering.
        budget.writeBegan(60 * SECOND);
        budget.writeEnded(mebibytesASecond * MEBIBYTE, 61 * SECOND);

        assertThat(budget.limit()).isEqualTo(limit * MEBIBYTE);
        assertThat(budget.held()).isZero();
    }

    @Test
    void gapsCountAgainstMemoryButNotAgainstTime() {
        var budget = new BufferBudget(96 * MEBIBYTE);
        budget.hold(24 * MEBIBYTE);

        assertThat(budget.usage(12 * MEBIBYTE)).isEqualTo(0.5);
        assertThat(budget.usage(72 * MEBIBYTE)).isEqualTo(1);
    }
}
