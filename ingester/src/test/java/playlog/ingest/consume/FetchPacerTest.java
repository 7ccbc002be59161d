package playlog.ingest.consume;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Drives the pacer with a model of a broker, whose next fetch is sent as each poll returns. */
class FetchPacerTest {
    private static final long MILLISECOND = 1_000_000;

    private final FetchPacer pacer = new FetchPacer(0);
    private long now;
    private long polls;
    private long waited;
    private long longestDelay;

    @ParameterizedTest
    @ValueSource(ints = {1, 100, 900})
    void aQuietTopicIsReadWithoutWaiting(int rate) {
        keepUp(rate, 5);
        assertThat(waited).isZero();
    }

    @ParameterizedTest
    @ValueSource(ints = {10_000, 25_000, 60_000})
    void aBusyTopicTakesFewPollsAndDelaysNoRecordByTwoWaits(int rate) {
        keepUp(rate, 1);
        polls = 0;
        keepUp(rate, 10);

        assertThat(polls).isLessThan(1_000);
        assertThat(longestDelay).isLessThan(FetchPacer.LONGEST_WAIT.toNanos() + 5 * MILLISECOND);
    }

    @Test
    void aBacklogIsReadWithoutWaiting() {
        for (now = 0; now < 5_000 * MILLISECOND; now += 5 * MILLISECOND) {
            assertThat(pacer.waitAfter(1_000, now)).isZero();
        }
    }

    @Test
    void theWaitEndsWithTheTraffic() {
        keepUp(25_000, 2);
        keepUp(100, 1);
        waited = 0;
        keepUp(100, 5);
        assertThat(waited).isZero();
    }

    private void keepUp(int rate, int seconds) {
        long start = now;
        long readUntil = now;
        long sent = now;
        while (now - start < seconds * 1_000L * MILLISECOND) {
            long answered = sent + MILLISECOND;
            now = Math.max(now, answered);
            long records = (answered - start) * rate / 1_000_000_000 - (readUntil - start) * rate / 1_000_000_000;
            longestDelay = Math.max(longestDelay, now - readUntil);
            readUntil = answered;
            sent = now;
            polls++;
            long wait = pacer.waitAfter((int) records, now);
            waited += wait;
            now += wait;
        }
    }
}
