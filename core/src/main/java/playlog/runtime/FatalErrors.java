package playlog.runtime;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import reactor.core.publisher.Hooks;
import reactor.core.scheduler.Schedulers;

/** Ends the process when one of its threads dies: the service would otherwise idle while looking healthy. */
public final class FatalErrors {
    private static final Logger LOG = LoggerFactory.getLogger(FatalErrors.class);

    private FatalErrors() {}

    /** Reactor would only log an Error that ends one of its workers, or that has no subscriber left to receive it. */
    public static void onReactorErrors() {
        Schedulers.onHandleError(FatalErrors::of);
        Hooks.onErrorDropped(dropped -> {
            if (dropped instanceof Error) {
                of(Thread.currentThread(), dropped);
            }
            LOG.debug("A failure came after its request had ended.", dropped);
        });
    }

    public static void of(Thread thread, Throwable error) {
        try {
            LOG.error("Thread {} died. Exiting.", thread.getName(), error);
        } finally {
            Runtime.getRuntime().halt(1);
        }
    }
}
