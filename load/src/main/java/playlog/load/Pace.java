package playlog.load;

import java.util.concurrent.locks.LockSupport;

/** An open-loop schedule: when each turn is due is fixed at the start, however late the earlier ones were. */
final class Pace {
    /** No schedule: every turn is due when it is asked for. */
    static final long UNPACED = 0;

    private final long startNanos = System.nanoTime();
    private final long perSecond;

    Pace(long perSecond) {
        this.perSecond = perSecond;
    }

    /** Waits until the turn is due, and returns that moment on the clock of {@link System#nanoTime}. */
    long await(long turn) throws InterruptedException {
        long due = perSecond == UNPACED ? System.nanoTime() : startNanos + (long) (turn * 1e9 / perSecond);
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
