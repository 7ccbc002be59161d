package playlog.load;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;

/** What verification has found so far. Any thread may add to it. */
final class Findings {
    private static final int MAX_EXAMPLES = 3;

    enum Kind {
        SAME,
        MISSING,
        EXTRA,
        DIFFERENT
    }

    private final Map<Kind, Long> counts = new EnumMap<>(Kind.class);
    private final List<String> examples = new ArrayList<>();
    private final long events;

    Findings(long events) {
        this.events = events;
    }

    /** The place is asked for only for the first few of each kind of fault. */
    synchronized void add(Kind kind, Supplier<String> place) {
        if (counts.merge(kind, 1L, Long::sum) <= MAX_EXAMPLES && kind != Kind.SAME) {
            examples.add(kind.name().toLowerCase(Locale.ROOT) + ": " + place.get());
        }
    }

    synchronized long count(Kind kind) {
        return counts.getOrDefault(kind, 0L);
    }

    /** Once all is compared: how many of the events sent were no play of their own. */
    long repeats() {
        return events - count(Kind.SAME) - count(Kind.MISSING) - count(Kind.DIFFERENT);
    }

    synchronized List<String> examples() {
        return List.copyOf(examples);
    }

    synchronized boolean clean() {
        return examples.isEmpty();
    }

    String faults() {
        return "%s missing, %s extra, %s different"
                .formatted(
                        Figures.count(count(Kind.MISSING)),
                        Figures.count(count(Kind.EXTRA)),
                        Figures.count(count(Kind.DIFFERENT)));
    }
}
