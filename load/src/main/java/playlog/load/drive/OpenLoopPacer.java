package playlog.load.drive;

import java.util.concurrent.locks.LockSupport;

/** An open-loop schedule: due times are fixed at the start, which avoids coordinated omission. */
public final class OpenLoopPacer {
    /** No rate limit: every operation is due at once. */
    public static final long UNPACED = 0;

    private final long startNanos = System.nanoTime();
    private final long perSecond;

    OpenLoopPacer(long perSecond) {
        this.perSecond = perSecond;
    }

    /** Waits until the operation is due, and returns its due time as a {@link System#nanoTime} value. */
    long await(long index) throws InterruptedException {
        long due = perSecond == UNPACED ? System.nanoTime() : startNanos + (long) (index * 1e9 / perSecond);
        while (!Thread.interrupted()) {
            long early = due - System.nanoTime();
            if (early <= 0) {
                return due;
            }
            LockSupport.parkNanos(early);
        }
        throw new InterruptedException();
    }
}
