package playlog.ingester;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;

/**
 * How much may be held unwritten: what fits in memory, but no more than Cassandra has lately stored in a few seconds,
 * because all of it must be written to stop cleanly and is written again after a crash.
 */
final class Capacity {
    static final Duration HORIZON = Duration.ofSeconds(5);

    private static final long FLOOR = 8L * 1024 * 1024;
    private static final long SAMPLE_NANOS = Duration.ofMillis(500).toNanos();

    private final long ceiling;
    private final AtomicLong held = new AtomicLong();
    private volatile long limit;
    private long sampleStart;
    private long sampleBytes;

    Capacity(long ceiling) {
        this.ceiling = ceiling;
        limit = Math.min(ceiling, FLOOR);
    }

    void hold(long bytes, long now) {
        if (held.getAndAdd(bytes) == 0) {
            // Idle time says nothing about Cassandra's speed.
            sampleStart = now;
            sampleBytes = 0;
        }
    }

    void release(long bytes, long now) {
        held.addAndGet(-bytes);
        sampleBytes += bytes;
        if (now - sampleStart >= SAMPLE_NANOS) {
            double inHorizon = (double) sampleBytes * HORIZON.toNanos() / (now - sampleStart);
            limit = Math.min(ceiling, Math.max(FLOOR, (long) inHorizon));
            sampleStart = now;
            sampleBytes = 0;
        }
    }

    boolean hasRoom() {
        return held() < limit;
    }

    long held() {
        return held.get();
    }

    long limit() {
        return limit;
    }
}
