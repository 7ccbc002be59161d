package playlog.ingest.write;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import playlog.runtime.FatalErrors;

/**
 * Runs tasks one at a time, in order, on the threads that submit them. No thread ever waits for another, and a task that
 * submits more does not deepen the stack.
 */
public final class SerialExecutor implements Executor {
    private final Queue<Runnable> tasks = new ConcurrentLinkedQueue<>();
    private final AtomicInteger pending = new AtomicInteger();

    @Override
    public void execute(Runnable task) {
        tasks.add(task);
        if (pending.getAndIncrement() > 0) {
            return;
        }
        try {
            do {
                tasks.remove().run();
            } while (pending.decrementAndGet() > 0);
        } catch (RuntimeException | Error e) {
            // The caller is often a future's callback, which would swallow this and leave the pipeline idle for good.
            FatalErrors.of(Thread.currentThread(), e);
        }
    }
}
