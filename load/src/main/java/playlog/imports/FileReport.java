package playlog.imports;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What became of one file's rows. */
final class FileReport {
    static final int MAX_LINES = 1000;

    /** How often one reason applied, and the first lines where it did. */
    static final class Occurrences {
        private final List<Long> lines = new ArrayList<>();
        private long count;

        long count() {
            return count;
        }

        List<Long> lines() {
            return lines;
        }
    }

    private final String name;
    private final Map<String, Occurrences> skips = new LinkedHashMap<>();
    private final Map<String, Occurrences> lostValues = new LinkedHashMap<>();
    private final ColumnUsage columns = new ColumnUsage();
    private String layout = "empty";
    private long read;
    private long published;
    private long duplicates;
    private long broken;

    FileReport(String name) {
        this.name = name;
    }

    void read(Layout found) {
        layout = found.name();
        read++;
    }

    void published() {
        published++;
    }

    void duplicate() {
        duplicates++;
    }

    void leftOut(long line, String reason) {
        note(skips, line, reason);
    }

    void broken(long line, String reason) {
        broken++;
        note(skips, line, reason);
    }

    void lostValue(long line, String reason) {
        note(lostValues, line, reason);
    }

    String name() {
        return name;
    }

    String layout() {
        return layout;
    }

    ColumnUsage columns() {
        return columns;
    }

    Counts counts() {
        return new Counts(read, published, duplicates, total(skips), broken, total(lostValues));
    }

    Map<String, Occurrences> skips() {
        return skips;
    }

    Map<String, Occurrences> lostValues() {
        return lostValues;
    }

    private static long total(Map<String, Occurrences> reasons) {
        return reasons.values().stream().mapToLong(Occurrences::count).sum();
    }

    private static void note(Map<String, Occurrences> reasons, long line, String reason) {
        Occurrences occurrences = reasons.computeIfAbsent(reason, unseen -> new Occurrences());
        if (occurrences.count++ < MAX_LINES) {
            occurrences.lines.add(line);
        }
    }
}
