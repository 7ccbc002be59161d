package playlog.runtime;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;

/** Limits a message that could fire for every record or request to one line in ten seconds. */
public final class LogThrottle {
    private static final long INTERVAL_NANOS = Duration.ofSeconds(10).toNanos();

    private final AtomicLong next = new AtomicLong(System.nanoTime());

    public boolean isDue() {
        long now = System.nanoTime();
        long due = next.get();
        return now - due >= 0 && next.compareAndSet(due, now + INTERVAL_NANOS);
    }
}
