package playlog.importer;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import playlog.cli.FailureException;
import playlog.cli.TerminalText;
import playlog.cli.UsageException;
import playlog.format.InvalidEventException;
import playlog.importer.dedup.Deduplicator;
import playlog.importer.layout.EventBuilder;
import playlog.importer.layout.Layout;
import playlog.importer.layout.SkippedRowException;
import playlog.importer.layout.UserResolver;
import playlog.importer.parse.AbortImportException;
import playlog.importer.parse.ColumnUsage;
import playlog.importer.parse.CsvRowReader;
import playlog.importer.parse.JsonRowReader;
import playlog.importer.parse.Row;
import playlog.importer.parse.RowReader;
import playlog.importer.parse.TimestampParser;
import playlog.importer.report.FileReport;
import playlog.importer.report.ImportReport;
import playlog.importer.source.InputFile;
import playlog.importer.source.InputFiles;
import playlog.importer.source.PeekableReader;
import playlog.importer.source.UnknownFileException;
import playlog.model.Album;
import playlog.model.CatalogEvent;
import playlog.model.Event;
import playlog.model.Play;

/** Turns files into events, and accounts for every row. */
final class Importer {
    private static final Pattern WEB_PAGE = Pattern.compile("(?i)\\s*+<(!doctype )?html");

    private final ImportOptions options;
    private final ImportReport report;
    private final Progress progress;
    private final Consumer<Event> destination;
    private final Deduplicator deduplicator =
            new Deduplicator(Runtime.getRuntime().maxMemory() / 2);
    private final AlbumMerger albums = new AlbumMerger();
    private String passedOverExample = "";

    Importer(ImportOptions options, ImportReport report, Progress progress, Consumer<Event> destination) {
        this.options = options;
        this.report = report;
        this.progress = progress;
        this.destination = destination;
    }

    void read(Path path) {
        int filesBefore = report.files().size();
        passedOverExample = "";
        new InputFiles(this::read).open(path);
        if (report.files().size() == filesBefore) {
            throw new FailureException(
                    TerminalText.escape(path + " holds no history, event file or catalog" + passedOverExample)
                            + ". Check the path; a spreadsheet must be saved as CSV.");
        }
        if (deduplicator.hasEvicted()) {
            report.duplicatesAreUndercounted();
        }
    }

    private boolean read(InputFile source) throws IOException {
        try {
            PeekableReader text = new PeekableReader(progress.watch(source));
            FileReport file = new FileReport(source.name());
            new FileImport(file).readRows(rows(text, source, file.columns()));
            return true;
        } catch (UnknownFileException e) {
            if (source.namedDirectly()) {
                throw new FailureException(TerminalText.escape(source.name()) + " " + e.getMessage()
                        + ". `playlog import --help` lists the layouts.");
            }
            report.passedOver(source.name(), e.getMessage());
            if (passedOverExample.isEmpty() || e.isRefused()) {
                passedOverExample = " (" + source.name() + " " + e.getMessage() + ")";
            }
            return false;
        }
    }

    private static RowReader rows(PeekableReader text, InputFile source, ColumnUsage usage)
            throws UnknownFileException {
        String head = text.head();
        if (head.isBlank() && text.isAllInHead()) {
            throw new UnknownFileException("is empty");
        }
        if (head.startsWith("PK\3\4")) {
            throw new UnknownFileException("is a zip inside a zip; unpack the outer one to import it");
        }
        if (head.startsWith("%PDF") || head.lastIndexOf('\0', 15) >= 0) {
            throw new UnknownFileException("is not UTF-8 text or a zip");
        }
        if (WEB_PAGE.matcher(head).lookingAt()) {
            throw new UnknownFileException(
                    "is a web page; no history in HTML, such as YouTube Takeout's, can be imported");
        }
        return JsonRowReader.startsLikeJson(head)
                ? new JsonRowReader(text, source, usage)
                : new CsvRowReader(text, source, usage);
    }

    /** The state of one file's import. */
    private final class FileImport {
        private final TimestampParser timestamps = new TimestampParser(options.zone(), options.dateOrder());
        private final UserResolver userResolver = new UserResolver(options.ids(), options.user());
        private final FileReport file;

        FileImport(FileReport file) {
            this.file = file;
        }

        void readRows(RowReader rows) throws IOException, UnknownFileException {
            try {
                rows.forEach(this::importRow);
                report.add(file);
            } catch (CharacterCodingException _) {
                throw new FailureException(
                        TerminalText.escape(file.name())
                                + " is not valid UTF-8. Save it as UTF-8 (\"CSV UTF-8\" in a spreadsheet), or copy it again if it is cut short.");
            } catch (PeekableReader.RowTooLongException _) {
                throw new FailureException(
                        location(rows) + "the row is over the limit of 1 MiB. Look for an unclosed quote.");
            } catch (AbortImportException e) {
                String message = location(rows) + e.getMessage();
                throw e.isUsage() ? new UsageException(message) : new FailureException(message);
            }
        }

        private String location(RowReader rows) {
            return TerminalText.escape(file.name()) + ", line " + rows.line() + ": ";
        }

        private void importRow(Layout layout, Row row) {
            progress.rowRead();
            file.read(layout);
            try {
                row.requireWellFormed();
                EventBuilder builder = new EventBuilder(row, file.columns(), timestamps, userResolver);
                layout.fill(row, builder);
                Event event = builder.event(Instant.now());
                if (event instanceof Play play) {
                    options.requireInWindow(play);
                } else if (event instanceof Album album && layout.hasRowPerPerformer()) {
                    event = albums.merge(album);
                } else if (event instanceof CatalogEvent entry) {
                    albums.forget(entry.key());
                }
                builder.dropReasons().forEach(reason -> file.droppedValue(row.line(), reason));
                if (deduplicator.isDuplicate(event)) {
                    file.duplicate();
                } else {
                    destination.accept(event);
                    file.published();
                    report.published(event);
                }
            } catch (InvalidEventException e) {
                file.invalid(row.line(), e.getMessage());
            } catch (SkippedRowException e) {
                file.skipped(row.line(), e.getMessage());
            }
        }
    }
}
