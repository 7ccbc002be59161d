package playlog.importer.report;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Map;
import playlog.cli.TerminalText;

/** Renders the report as JSON, for {@code --json}. */
public final class JsonReport {
    private JsonReport() {}

    public static String of(ImportReport report, boolean dryRun) {
        ObjectNode json = JsonNodeFactory.instance.objectNode();
        counts(json, report.counts());
        json.put("dry_run", dryRun).put("duplicates_exact", report.duplicatesAreExact());
        ArrayNode files = json.putArray("files");
        for (FileReport file : report.files()) {
            ObjectNode entry = files.addObject().put("file", file.name()).put("layout", file.layout());
            counts(entry, file.counts());
            reasons(entry.putArray("skipped_reasons"), file.skips());
            reasons(entry.putArray("values_left_out_reasons"), file.droppedValues());
            ObjectNode fields = entry.putObject("fields");
            file.columns().fields().forEach((field, names) -> names.forEach(fields.putArray(field.key())::add));
            file.columns().ignored().forEach(entry.putArray("ignored")::add);
        }
        ArrayNode passedOver = json.putArray("passed_over");
        report.passedOver()
                .forEach((name, reason) ->
                        passedOver.addObject().put("file", name).put("reason", reason));
        ArrayNode albums = json.putArray("albums_with_several_performers");
        report.sharedAlbums()
                .forEach((album, performers) -> performers.forEach(albums.addObject()
                        .put("title", album.title())
                        .put("year", album.year())
                        .putArray("performers")::add));
        return TerminalText.escape(json.toString());
    }

    private static void counts(ObjectNode json, RowCounts counts) {
        json.put("read", counts.read())
                .put("published", counts.published())
                .put("duplicates", counts.duplicates())
                .put("skipped", counts.skipped())
                .put("values_left_out", counts.droppedValues());
    }

    private static void reasons(ArrayNode json, Map<String, FileReport.Occurrences> reasons) {
        reasons.forEach((reason, where) -> where.lines()
                .forEach(json.addObject()
                        .put("reason", reason)
                        .put("count", where.count())
                        .putArray("lines")::add));
    }
}
