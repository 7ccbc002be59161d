package playlog.load.drive;

import java.util.concurrent.locks.LockSupport;

/** An open-loop schedule: when each turn is due is fixed at the start, however late the earlier ones were. */
public final class OpenLoopPacer {
    /** No schedule: every turn is due when it is asked for. */
    public static final long UNPACED = 0;

    private final long startNanos = System.nanoTime();
    private final long perSecond;

    OpenLoopPacer(long perSecond) {
        this.perSecond = perSecond;
    }

    /** Waits until the turn is due, and returns that moment on the clock of {@link System#nanoTime}. */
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
