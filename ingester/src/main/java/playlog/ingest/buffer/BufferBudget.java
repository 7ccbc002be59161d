package playlog.ingest.buffer;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;

/**
 * How many bytes of plays may be held unwritten: what fits in memory, but no more than Cassandra has lately stored in a few seconds,
 * because all of it must be written to stop cleanly and is written again after a crash.
 */
public final class BufferBudget {
    public static final Duration HORIZON = Duration.ofSeconds(5);

    public static final long MEBIBYTE = 1024 * 1024;
    private static final long FLOOR = 8 * MEBIBYTE;

    /** About what one small node stores within the horizon. */
    private static final long FIRST_GUESS = 48 * MEBIBYTE;

    private static final long SAMPLE_NANOS = Duration.ofMillis(500).toNanos();

    private final long ceiling;
    private final AtomicLong held = new AtomicLong();
    private volatile long limit;
    private int writesUnderWay;
    private long busySince;
    private long sampleNanos;
    private long sampleBytes;

    BufferBudget(long ceiling) {
        this.ceiling = ceiling;
        limit = Math.min(ceiling, FIRST_GUESS);
    }

    void hold(long bytes) {
        held.addAndGet(bytes);
    }

    /** Time without a write under way says nothing about Cassandra's speed, so it is not counted. */
    void writeBegan(long now) {
        if (writesUnderWay++ == 0) {
            busySince = now;
        }
    }

    void writeEnded(long bytes, long now) {
        writesUnderWay--;
        held.addAndGet(-bytes);
        sampleBytes += bytes;
        sampleNanos += now - busySince;
        busySince = now;
        if (sampleNanos >= SAMPLE_NANOS) {
            double inHorizon = (double) sampleBytes * HORIZON.toNanos() / sampleNanos;
            limit = Math.min(ceiling, Math.max(FLOOR, (long) inHorizon));
            sampleNanos = 0;
            sampleBytes = 0;
        }
    }

    /** The share in use, counting memory that holds nothing and cannot be freed yet. */
    double usage(long gapBytes) {
        return Math.max((double) held() / limit, (double) (held() + gapBytes) / ceiling);
    }

    long held() {
        return held.get();
    }

    long limit() {
        return limit;
    }
}
