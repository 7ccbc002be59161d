package playlog.ingest.write;

import static it.unimi.dsi.fastutil.HashCommon.mix;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.hash.BloomFilter;
import com.google.common.hash.Funnels;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import playlog.cassandra.removals.Removal;
import playlog.cassandra.schema.TombstoneLifetime;
import playlog.ingest.decode.UserHash;
import reactor.core.publisher.Flux;

/**
 * A Bloom filter of the table of removals, which spares most old records a read. It may lack the removals made since it was
 * loaded, because their tombstones outlast it. For the write thread.
 */
final class RemovalIndex {
    /** A filter is used for this many times as long as it took to load, so that loading takes a small share of the time. */
    private static final int LIFE_PER_LOAD = 100;

    private static final long SHORTEST_LIFE = Duration.ofSeconds(4).toNanos();
    private static final long LONGEST_LIFE =
            TombstoneLifetime.SHORTEST.dividedBy(2).toNanos();

    /** 1.2 MB. A filter that turns out too small costs a second scan, and a read for every user until that ends. */
    private static final long SMALLEST = 1_000_000;

    /** 12 MB. With more removals it only spares fewer reads. */
    private static final long LARGEST = 10_000_000;

    private static final double FALSE_POSITIVES = 0.01;

    private static final int CACHED_ROWS = 20_000;

    private final Supplier<Flux<Removal>> table;
    private final LongSupplier nanoTime;
    private @Nullable BloomFilter<Long> filter;
    private Cache<UUID, List<Removal>> bulkRemovals = newCache();
    private long capacity = SMALLEST;
    private long loadedAt;
    private long life;
    private boolean loading;

    RemovalIndex(Supplier<Flux<Removal>> table, LongSupplier nanoTime) {
        this.table = table;
        this.nanoTime = nanoTime;
    }

    /** Call before each round of questions. It loads in the background, and the answers are "maybe" until then. */
    void refresh() {
        long age = nanoTime.getAsLong() - loadedAt;
        if (age >= life) {
            filter = null;
        }
        if (!loading && (filter == null || age >= life / 2)) {
            load();
        }
    }

    boolean mayHaveBulkRemoval(UUID user) {
        return filter == null || filter.mightContain(UserHash.of(user));
    }

    boolean mayHaveDelete(UUID user, Instant began) {
        return filter == null || filter.mightContain(hash(user, began));
    }

    /** Reads a user's erase and range deletes once for each filter, and not for each of their plays. */
    Flux<Removal> bulkRemovals(UUID user, Flux<Removal> read) {
        if (filter == null) {
            return read;
        }
        Cache<UUID, List<Removal>> cache = bulkRemovals;
        List<Removal> known = cache.getIfPresent(user);
        return known != null
                ? Flux.fromIterable(known)
                : read.collectList().doOnNext(rows -> cache.put(user, rows)).flatMapIterable(rows -> rows);
    }

    private static Cache<UUID, List<Removal>> newCache() {
        return CacheBuilder.newBuilder()
                .concurrencyLevel(1)
                .maximumWeight(CACHED_ROWS)
                .weigher((UUID _, List<Removal> rows) -> rows.size() + 1)
                .build();
    }

    private void load() {
        loading = true;
        long start = nanoTime.getAsLong();
        BloomFilter<Long> next = BloomFilter.create(Funnels.longFunnel(), capacity, FALSE_POSITIVES);
        // Reads are retried, so this fails only when the session closes.
        table.get()
                .doOnNext(removal -> next.put(
                        removal.isOfOnePlay() ? hash(removal.user(), removal.from()) : UserHash.of(removal.user())))
                .count()
                .subscribe(count -> loaded(next, count, start), _ -> loading = false);
    }

    private void loaded(BloomFilter<Long> next, long count, long start) {
        boolean tooSmall = count > capacity && capacity < LARGEST;
        capacity = Math.clamp(2 * count, SMALLEST, LARGEST);
        filter = next;
        bulkRemovals = newCache();
        loadedAt = start;
        life = tooSmall ? 0 : Math.clamp((nanoTime.getAsLong() - start) * LIFE_PER_LOAD, SHORTEST_LIFE, LONGEST_LIFE);
        loading = false;
    }

    private static long hash(UUID user, Instant began) {
        return mix(UserHash.of(user) + began.toEpochMilli());
    }
}
