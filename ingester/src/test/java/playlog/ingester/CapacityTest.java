package playlog.ingester;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CapacityTest {
    private static final long MEBIBYTE = 1 << 20;
    private static final long SECOND = 1_000_000_000;

    @ParameterizedTest
    @CsvSource({"1, 8", "4, 20", "40, 64"})
    void theLimitIsFiveSecondsOfWritingWithinItsBounds(long mebibytesASecond, long limit) {
        var capacity = new Capacity(64 * MEBIBYTE);
        capacity.hold(mebibytesASecond * MEBIBYTE);

        // The minute before the write was spent gathering.
        capacity.writeBegan(60 * SECOND);
        capacity.writeEnded(mebibytesASecond * MEBIBYTE, 61 * SECOND);

        assertThat(capacity.limit()).isEqualTo(limit * MEBIBYTE);
        assertThat(capacity.held()).isZero();
    }

    @Test
    void gapsCountAgainstMemoryButNotAgainstTime() {
        var capacity = new Capacity(96 * MEBIBYTE);
        capacity.hold(24 * MEBIBYTE);

        assertThat(capacity.usage(12 * MEBIBYTE)).isEqualTo(0.5);
        assertThat(capacity.usage(72 * MEBIBYTE)).isEqualTo(1);
    }
}
