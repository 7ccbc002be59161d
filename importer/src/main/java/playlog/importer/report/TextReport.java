package playlog.importer.report;

import static java.util.stream.Collectors.joining;

import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import playlog.cli.TerminalText;
import playlog.importer.parse.ColumnUsage;

/** Renders the report as text. */
public final class TextReport {
    private static final int LINES_SHOWN = 10;

    private final PrintWriter out;

    public TextReport(PrintWriter out) {
        this.out = out;
    }

    public void print(ImportReport report, boolean dryRun) {
        for (FileReport file : report.files()) {
            line(file.name() + ": " + file.layout() + ", " + count(file.counts().read(), "row"));
            columns(file.columns());
            file.skips().forEach((reason, where) -> reason("skipped " + count(where.count(), "row"), reason, where));
            file.droppedValues()
                    .forEach((reason, where) -> reason("left out " + count(where.count(), "value"), reason, where));
        }
        report.passedOver().forEach((name, reason) -> line("Passed over " + name + ": it " + reason));
        if (!report.sharedAlbums().isEmpty()) {
            line(count(report.sharedAlbums().size(), "album") + " under more than one performer:");
            report.sharedAlbums()
                    .forEach((album, performers) ->
                            line("  " + album.title() + " (" + album.year() + "): " + String.join("; ", performers)));
        }
        if (!report.duplicatesAreExact()) {
            line("There was too little memory to count every duplicate. Those that were published are stored once.");
        }
        RowCounts counts = report.counts();
        line(String.format(
                Locale.ROOT,
                "Read %s: %,d %s, %s, %,d skipped.%s",
                count(counts.read(), "row"),
                counts.published(),
                dryRun ? "to publish" : "published",
                count(counts.duplicates(), "duplicate"),
                counts.skipped(),
                dryRun ? " Nothing was published." : ""));
    }

    public static String count(long count, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
    }

    private void columns(ColumnUsage columns) {
        String fields = columns.fields().entrySet().stream()
                .map(field -> field.getKey().key() + " from " + quoted(field.getValue(), " and "))
                .collect(joining(", "));
        if (!fields.isEmpty()) {
            line("  took " + fields);
        }
        List<String> ignored = columns.ignored();
        if (!ignored.isEmpty()) {
            line("  ignored " + quoted(ignored, ", "));
        }
    }

    private static String quoted(List<String> names, String separator) {
        return names.stream().map(name -> '"' + name + '"').collect(joining(separator));
    }

    private void reason(String what, String reason, FileReport.Occurrences where) {
        String lines =
                where.lines().stream().limit(LINES_SHOWN).map(String::valueOf).collect(joining(", "));
        line("  %s, %s (%s %s%s)"
                .formatted(
                        what,
                        reason,
                        where.count() == 1 ? "line" : "lines",
                        lines,
                        where.count() > LINES_SHOWN ? ", ..." : ""));
    }

    private void line(String text) {
        out.println(TerminalText.escape(text));
    }
}
