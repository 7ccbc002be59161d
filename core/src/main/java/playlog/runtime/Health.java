package playlog.runtime;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import playlog.cli.UnreachableException;

/** What a service depends on, and which of those are missing now. */
public final class Health {
    private static final Logger LOG = LoggerFactory.getLogger(Health.class);
    private static final Duration RETRY_PAUSE = Duration.ofSeconds(1);
    private static final Duration REMINDER_INTERVAL = Duration.ofSeconds(30);

    private final Map<String, BooleanSupplier> dependencies = new ConcurrentSkipListMap<>();

    /** Each of the named dependencies counts as missing until it is watched. */
    public Health(String... names) {
        for (String name : names) {
            watch(name, () -> false);
        }
    }

    /** The test must not block: it runs on an event loop. */
    public void watch(String name, BooleanSupplier available) {
        dependencies.put(name, available);
    }

    public List<String> missing() {
        return dependencies.entrySet().stream()
                .filter(dependency -> !dependency.getValue().getAsBoolean())
                .map(Map.Entry::getKey)
                .toList();
    }

    /** Retries the attempt, with a log line, for as long as a server is unreachable. */
    public static <T> T waitFor(Supplier<T> attempt) throws InterruptedException {
        Instant nextReminder = Instant.MIN;
        while (true) {
            try {
                return attempt.get();
            } catch (UnreachableException e) {
                if (Instant.now().isAfter(nextReminder)) {
                    LOG.warn("{} Still trying.", e.getMessage());
                    nextReminder = Instant.now().plus(REMINDER_INTERVAL);
                }
                Thread.sleep(RETRY_PAUSE.toMillis());
            }
        }
    }
}
