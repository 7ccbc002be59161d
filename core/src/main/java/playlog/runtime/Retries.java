package playlog.runtime;

import java.time.Duration;
import java.util.function.Predicate;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;
import reactor.util.retry.Retry;

/** Waits out the moment in which a server does not yet know of something just created. */
public final class Retries {
    private static final Duration PAUSE = Duration.ofMillis(100);
    private static final int RETRIES = 300;

    private Retries() {}

    /** Blocks until the call succeeds. It throws the first failure that is not such a moment, or the last that is. */
    public static void await(Runnable call, Predicate<Throwable> isMomentary) {
        Mono.fromRunnable(call)
                .retryWhen(Retry.fixedDelay(RETRIES, PAUSE)
                        .scheduler(Schedulers.boundedElastic())
                        .filter(isMomentary)
                        .onRetryExhaustedThrow((retry, last) -> last.failure()))
                .block();
    }
}
