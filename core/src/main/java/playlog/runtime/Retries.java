package playlog.runtime;

import java.time.Duration;
import java.util.function.Predicate;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;
import reactor.util.retry.Retry;

/** Retries a call while the metadata of something just created propagates. */
public final class Retries {
    private static final Duration PAUSE = Duration.ofMillis(100);
    private static final int RETRIES = 300;

    private Retries() {}

    /**
     * Blocks until the call succeeds. It throws the first failure that is not retriable, or the last one when the
     * retries run out.
     */
    public static void await(Runnable call, Predicate<Throwable> isRetriable) {
        Mono.fromRunnable(call)
                .retryWhen(Retry.fixedDelay(RETRIES, PAUSE)
                        .scheduler(Schedulers.boundedElastic())
                        .filter(isRetriable)
                        .onRetryExhaustedThrow((_, last) -> last.failure()))
                .block();
    }
}
