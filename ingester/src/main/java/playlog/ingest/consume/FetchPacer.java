package playlog.ingest.consume;

import java.time.Duration;

/**
 * Spaces out the fetches of an ingester that keeps up. A fetch, a hand-over between threads and a request each cost much the
 * same for one record as for many, so a wait that lets records gather in Kafka saves most of the work. The wait grows with the
 * rate, and a quiet topic has none. For the poll thread.
 */
final class FetchPacer {
    /** Leaves time to store what has gathered within 100 ms of its arrival. */
    static final Duration LONGEST_WAIT = Duration.ofMillis(40);

    /** Records a second. The wait is proportional to the rate up to this. */
    private static final long RATE_OF_LONGEST_WAIT = 10_000;

    /** Below this rate, a wait would gather too few records to save anything. */
    private static final long LOWEST_RATE = 1_000;

    private static final long SECOND = Duration.ofSeconds(1).toNanos();
    private static final long SAMPLE_NANOS = SECOND / 2;

    private long sampleStart;
    private long sampled;
    private long rate;
    private long readSinceWait;

    FetchPacer(long now) {
        sampleStart = now;
    }

    /** The nanoseconds to wait after a poll that returned this many records. */
    long waitAfter(int records, long now) {
        sample(records, now);
        readSinceWait += records;
        if (rate < LOWEST_RATE) {
            return 0;
        }
        long pacedRate = Math.min(rate, RATE_OF_LONGEST_WAIT);
        long wait = LONGEST_WAIT.toNanos() * pacedRate / RATE_OF_LONGEST_WAIT;
        long gathered = pacedRate * wait / SECOND;
        // The first fetch after a wait was sent before it, and is small too. So a small poll shows that nothing is left
        // only
        // once the gathered records have come.
        if (readSinceWait < gathered / 2 || records > gathered / 4) {
            return 0;
        }
        readSinceWait = 0;
        return wait;
    }

    private void sample(int records, long now) {
        sampled += records;
        if (now - sampleStart >= SAMPLE_NANOS) {
            rate = sampled * SECOND / (now - sampleStart);
            sampleStart = now;
            sampled = 0;
        }
    }
}
