package playlog.service;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Ends the process when one of its threads dies: the service would otherwise idle while looking healthy. */
public final class Crash {
    private static final Logger LOG = LoggerFactory.getLogger(Crash.class);

    private Crash() {}

    public static void of(Thread thread, Throwable error) {
        try {
            LOG.error("Thread {} died. Exiting.", thread.getName(), error);
        } finally {
            Runtime.getRuntime().halt(1);
        }
    }
}
