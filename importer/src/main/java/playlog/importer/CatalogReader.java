package playlog.importer;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import playlog.cli.FailureException;
import playlog.cli.TerminalText;
import playlog.cli.UsageException;
import playlog.importer.report.ImportReport;
import playlog.importer.report.TextReport;
import playlog.model.CatalogEvent;
import playlog.model.Event;

/** Reads a catalog the way {@code playlog import} does: any catalog CSV or event file, or a zip or folder of them. */
public final class CatalogReader {
    private static final Logger LOG = LoggerFactory.getLogger(CatalogReader.class);

    private CatalogReader() {}

    /**
     * The entries in the order they are to be published. There is at least one.
     *
     * @throws FailureException with the cause, if the file cannot be read or holds no catalog
     */
    public static List<CatalogEvent> events(Path path) {
        List<CatalogEvent> events = new ArrayList<>();
        ImportReport report = new ImportReport();
        Consumer<Event> keep = event -> {
            if (event instanceof CatalogEvent entry) {
                events.add(entry);
            }
        };
        try {
            new Importer(ImportOptions.NONE, report, Progress.silent(), keep).read(path);
        } catch (UsageException needsUser) {
            throw lacks(path, "a listening history, not a catalog");
        }
        report.requireUsableRows();
        if (events.isEmpty()) {
            throw lacks(path, "no catalog entries");
        }
        if (report.counts().skipped() > 0) {
            LOG.warn(
                    "Skipped {} of the catalog. `playlog import --dry-run` shows why.",
                    TextReport.count(report.counts().skipped(), "row"));
        }
        return events;
    }

    private static FailureException lacks(Path path, String what) {
        return new FailureException(TerminalText.escape(path.toString()) + " holds " + what
                + ". Name a CSV headed album_title,album_year,number,title.");
    }
}
