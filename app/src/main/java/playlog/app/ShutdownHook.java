package playlog.app;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.concurrent.CompletableFuture;
import playlog.runtime.FatalErrors;

/** Turns SIGTERM and Ctrl-C into an interrupt, and lets the interrupted service choose the exit status. */
public final class ShutdownHook {
    /** Under the 30 s that Kubernetes and our Compose file allow before they kill. */
    private static final int DEADLINE_SECONDS = 28;

    private static final CompletableFuture<Integer> STATUS = new CompletableFuture<>();

    private static volatile boolean shuttingDown;

    private ShutdownHook() {}

    public static boolean isShuttingDown() {
        return shuttingDown;
    }

    static void interruptThisThread() {
        Thread service = Thread.currentThread();
        Thread.setDefaultUncaughtExceptionHandler(FatalErrors::of);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            shuttingDown = true;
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
