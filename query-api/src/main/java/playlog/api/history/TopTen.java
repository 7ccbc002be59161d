package playlog.api.history;

import static java.util.Objects.requireNonNullElse;

import io.netty.util.collection.LongObjectHashMap;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;

/**
 * The ten most played names; a tie goes to the name that sorts first. Counts are kept under a 64-bit hash and only
 * the leaders keep their texts, so long names cost no memory. That is enough, because a name can only enter the top
 * ten at the moment it is counted.
 */
final class TopTen {
    private static final int PLACES = 10;
    private static final long FNV_BASIS = 0xcbf29ce484222325L;
    private static final long FNV_PRIME = 0x100000001b3L;

    /** A performer, an album or a track. What does not apply or is unknown is empty or 0. */
    record Name(String title, int year, String performer) {}

    record Place(Name name, int plays) {}

    private static final Comparator<Place> ORDER = Comparator.comparingInt(Place::plays)
            .reversed()
            .thenComparing(place -> place.name().title())
            .thenComparingInt(place -> place.name().year())
            .thenComparing(place -> place.name().performer());

    private final LongObjectHashMap<Integer> counts = new LongObjectHashMap<>();
    private final NavigableSet<Place> leaders = new TreeSet<>(ORDER);

    void count(Name name) {
        long key = hash(hash(FNV_BASIS + name.year(), name.title()), name.performer());
        int plays = requireNonNullElse(counts.get(key), 0) + 1;
        counts.put(key, Integer.valueOf(plays));
        if (leaders.size() < PLACES || plays >= leaders.last().plays()) {
            leaders.remove(new Place(name, plays - 1));
            leaders.add(new Place(name, plays));
            if (leaders.size() > PLACES) {
                leaders.pollLast();
            }
        }
    }

    int distinct() {
        return counts.size();
    }

    List<Place> leaders() {
        return List.copyOf(leaders);
    }

    private static long hash(long start, String text) {
        long hash = (start * FNV_PRIME + text.length()) * FNV_PRIME;
        for (int i = 0; i < text.length(); i++) {
            hash = (hash ^ text.charAt(i)) * FNV_PRIME;
        }
        return hash;
    }
}
