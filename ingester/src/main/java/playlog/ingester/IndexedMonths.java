package playlog.ingester;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import playlog.event.MonthBucket;

/**
 * Remembers which months {@code months_by_user} is known to list, to save a write for most plays. No event removes an
 * entry from that table, so the cache can only be wrong if the table was dropped.
 */
final class IndexedMonths {
    /** About 150 bytes each, and a tenth of the heap in all. */
    private static final long MAX_ENTRIES = Runtime.getRuntime().maxMemory() / 1_500;

    private final Cache<MonthBucket, Boolean> acknowledged = Caffeine.newBuilder()
            .maximumSize(MAX_ENTRIES)
            .executor(Runnable::run)
            .build();

    boolean contains(MonthBucket bucket) {
        return acknowledged.getIfPresent(bucket) != null;
    }

    /** Only for an entry that Cassandra has acknowledged. */
    void add(MonthBucket bucket) {
        acknowledged.put(bucket, true);
    }

    void forget() {
        acknowledged.invalidateAll();
    }
}
