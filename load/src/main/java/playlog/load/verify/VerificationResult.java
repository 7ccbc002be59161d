package playlog.load.verify;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import playlog.load.report.NumberFormats;

/** Verification's counts and example mismatches. Thread-safe. */
public final class VerificationResult {
    private static final int MAX_EXAMPLES = 3;

    public enum Kind {
        SAME,
        MISSING,
        EXTRA,
        DIFFERENT
    }

    private final Map<Kind, Long> counts = new EnumMap<>(Kind.class);
    private final List<String> examples = new ArrayList<>();
    private final long events;

    VerificationResult(long events) {
        this.events = events;
    }

    /** {@code location} is evaluated only for the first few mismatches of each kind. */
    synchronized void add(Kind kind, Supplier<String> location) {
        if (counts.merge(kind, 1L, Long::sum) <= MAX_EXAMPLES && kind != Kind.SAME) {
            examples.add(kind.name().toLowerCase(Locale.ROOT) + ": " + location.get());
        }
    }

    public synchronized long count(Kind kind) {
        return counts.getOrDefault(kind, 0L);
    }

    /** How many events were sent, repeats included. */
    public long events() {
        return events;
    }

    /** How many events duplicated another. Valid once verification is complete. */
    public long repeats() {
        return events - count(Kind.SAME) - count(Kind.MISSING) - count(Kind.DIFFERENT);
    }

    public synchronized List<String> examples() {
        return List.copyOf(examples);
    }

    public synchronized boolean allMatch() {
        return examples.isEmpty();
    }

    public String mismatchSummary() {
        return "%s missing, %s extra, %s different"
                .formatted(
                        NumberFormats.count(count(Kind.MISSING)),
                        NumberFormats.count(count(Kind.EXTRA)),
                        NumberFormats.count(count(Kind.DIFFERENT)));
    }
}
