package playlog.app;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.concurrent.CompletableFuture;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Turns SIGTERM and Ctrl-C into an interrupt, and lets the interrupted service choose the exit status. */
final class StopSignal {
    private static final Logger LOG = LoggerFactory.getLogger(StopSignal.class);

    /** Under the 30 s that Kubernetes and our Compose file allow before they kill. */
    private static final int DEADLINE_SECONDS = 28;

    private static final CompletableFuture<Integer> STATUS = new CompletableFuture<>();

    private StopSignal() {}

    static void interruptThisThread() {
        Thread service = Thread.currentThread();
        // A service with a dead thread would idle while looking healthy.
        Thread.setDefaultUncaughtExceptionHandler((thread, error) -> {
            try {
                LOG.error("Thread {} died. Exiting.", thread.getName(), error);
            } finally {
                Runtime.getRuntime().halt(1);
            }
        });
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            service.interrupt();
            // Left alone, the JVM would report a clean stop as status 143.
            Runtime.getRuntime()
                    .halt(STATUS.completeOnTimeout(1, DEADLINE_SECONDS, SECONDS).join());
        }));
    }

    static void exit(int status) {
        STATUS.complete(status);
        System.exit(status);
    }
}
