package playlog.api.history;

import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import playlog.api.history.Grouping.Name;

/**
 * The most played names; a tie goes to the name that sorts first. Counts are kept under a 64-bit hash and only
 * those in the list keep their texts, so long names cost no memory. That is enough, because a name can only enter the
 * list at the moment it is counted.
 */
final class TopList {
    private static final long FNV_BASIS = 0xcbf29ce484222325L;
    private static final long FNV_PRIME = 0x100000001b3L;

    record Entry(Name name, int plays) {}

    private static final Comparator<Entry> ORDER = Comparator.comparingInt(Entry::plays)
            .reversed()
            .thenComparing(entry -> entry.name().title())
            .thenComparingInt(entry -> entry.name().year())
            .thenComparing(entry -> entry.name().performer());

    private final Long2IntOpenHashMap counts = new Long2IntOpenHashMap();
    private final NavigableSet<Entry> entries = new TreeSet<>(ORDER);

    private final int size;

    TopList(int size) {
        this.size = size;
    }

    void count(Name name) {
        long key = hash(hash(FNV_BASIS + name.year(), name.title()), name.performer());
        int plays = counts.addTo(key, 1) + 1;
        if (entries.size() < size || plays >= entries.last().plays()) {
            entries.remove(new Entry(name, plays - 1));
            entries.add(new Entry(name, plays));
            if (entries.size() > size) {
                entries.pollLast();
            }
        }
    }

    int distinct() {
        return counts.size();
    }

    List<Entry> entries() {
        return List.copyOf(entries);
    }

    private static long hash(long start, String text) {
        long hash = (start * FNV_PRIME + text.length()) * FNV_PRIME;
        for (int i = 0; i < text.length(); i++) {
            hash = (hash ^ text.charAt(i)) * FNV_PRIME;
        }
        return hash;
    }
}
