package playlog.importer.report;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import playlog.importer.layout.Layout;
import playlog.importer.parse.ColumnUsage;

/** The counts and skip reasons of one file. */
public final class FileReport {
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
    private final Map<String, Occurrences> droppedValues = new LinkedHashMap<>();
    private final ColumnUsage columns = new ColumnUsage();
    private String layout = "empty";
    private long read;
    private long published;
    private long duplicates;
    private long invalid;

    public FileReport(String name) {
        this.name = name;
    }

    public void read(Layout found) {
        layout = found.name();
        read++;
    }

    public void published() {
        published++;
    }

    public void duplicate() {
        duplicates++;
    }

    public void skipped(long line, String reason) {
        addOccurrence(skips, line, reason);
    }

    public void invalid(long line, String reason) {
        invalid++;
        addOccurrence(skips, line, reason);
    }

    public void droppedValue(long line, String reason) {
        addOccurrence(droppedValues, line, reason);
    }

    public String name() {
        return name;
    }

    String layout() {
        return layout;
    }

    public ColumnUsage columns() {
        return columns;
    }

    RowCounts counts() {
        return new RowCounts(read, published, duplicates, total(skips), invalid, total(droppedValues));
    }

    Map<String, Occurrences> skips() {
        return skips;
    }

    Map<String, Occurrences> droppedValues() {
        return droppedValues;
    }

    private static long total(Map<String, Occurrences> reasons) {
        return reasons.values().stream().mapToLong(Occurrences::count).sum();
    }

    private static void addOccurrence(Map<String, Occurrences> reasons, long line, String reason) {
        Occurrences occurrences = reasons.computeIfAbsent(reason, _ -> new Occurrences());
        if (occurrences.count++ < MAX_LINES) {
            occurrences.lines.add(line);
        }
    }
}
