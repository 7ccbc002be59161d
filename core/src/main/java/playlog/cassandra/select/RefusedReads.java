package playlog.cassandra.select;

import static java.util.concurrent.CompletableFuture.failedStage;

import com.datastax.oss.driver.api.core.servererrors.ReadFailureException;
import com.google.common.base.Throwables;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import java.time.Duration;
import java.util.concurrent.CompletionStage;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/**
 * The reads that Cassandra recently refused at its {@code tombstone_failure_threshold}. Each refusal costs it a scan of
 * that many tombstones, so they are not sent again. A stale entry costs further reads and changes no answer.
 */
public final class RefusedReads {
    /** READ_TOO_MANY_TOMBSTONES, among the native protocol's reasons for a failure. */
    private static final int TOO_MANY_TOMBSTONES = 1;

    private final Cache<Object, Boolean> refused = CacheBuilder.newBuilder()
            .maximumSize(2000)
            .expireAfterWrite(Duration.ofHours(1))
            .build();

    boolean contains(Object read) {
        return refused.getIfPresent(read) != null;
    }

    /** Runs the read whole unless it is refused, and then in slices if that is allowed. */
    public <T> CompletionStage<T> attempt(
            Object read,
            Supplier<CompletionStage<T>> whole,
            BooleanSupplier maySlice,
            Supplier<CompletionStage<T>> inSlices) {
        Supplier<CompletionStage<T>> instead =
                () -> maySlice.getAsBoolean() ? inSlices.get() : failedStage(new TooManyTombstonesException());
        if (contains(read)) {
            return instead.get();
        }
        return whole.get().exceptionallyCompose(failure -> {
            if (!(Throwables.getRootCause(failure) instanceof ReadFailureException refusal
                    && refusal.getReasonMap().containsValue(TOO_MANY_TOMBSTONES))) {
                return failedStage(failure);
            }
            refused.put(read, true);
            return instead.get();
        });
    }
}
