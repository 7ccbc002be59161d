package playlog.imports;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import playlog.event.Event;
import playlog.event.InvalidEventException;
import playlog.event.Play;
import playlog.service.FailureException;
import playlog.service.TerminalText;
import playlog.service.UsageException;

/** Turns files into events, and accounts for every row. */
final class Importer {
    private static final Pattern WEB_PAGE = Pattern.compile("(?i)\\s*+<(!doctype )?html");

    private final ReadOptions options;
    private final Report report;
    private final Progress progress;
    private final Consumer<Event> destination;
    private final Repeats repeats = new Repeats(Runtime.getRuntime().maxMemory() / 2);
    private String passedOverExample = "";

    Importer(ReadOptions options, Report report, Progress progress, Consumer<Event> destination) {
        this.options = options;
        this.report = report;
        this.progress = progress;
        this.destination = destination;
    }

    void read(Path path) {
        int filesBefore = report.files().size();
        passedOverExample = "";
        new Sources(this::read).open(path);
        if (report.files().size() == filesBefore) {
            throw new FailureException(
                    TerminalText.escape(path + " holds no history, event file or catalog" + passedOverExample)
                            + ". Check the path; a spreadsheet must be saved as CSV.");
        }
        if (repeats.hasForgotten()) {
            report.duplicatesAreUndercounted();
        }
    }

    private boolean read(Source source) throws IOException {
        try {
            Text text = new Text(progress.watch(source));
            FileReport file = new FileReport(source.name());
            new Pass(file).through(rows(text, source, file.columns()));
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

    private static Rows rows(Text text, Source source, ColumnUsage usage) throws UnknownFileException {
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
        return JsonRows.startsLikeJson(head) ? new JsonRows(text, source, usage) : new CsvRows(text, source, usage);
    }

    /** The reading of one file. */
    private final class Pass {
        private final Times times = new Times(options.zone(), options.dateOrder());
        private final Owner owner = new Owner(options.user());
        private final FileReport file;

        Pass(FileReport file) {
            this.file = file;
        }

        void through(Rows rows) throws IOException, UnknownFileException {
            try {
                rows.forEach(this::row);
                report.add(file);
            } catch (CharacterCodingException e) {
                throw new FailureException(
                        TerminalText.escape(file.name())
                                + " is not valid UTF-8. Save it as UTF-8 (\"CSV UTF-8\" in a spreadsheet), or copy it again if it is cut short.");
            } catch (Text.RowTooLongException e) {
                throw new FailureException(
                        where(rows) + "the row is over the limit of 1 MiB. Look for an unclosed quote.");
            } catch (RowException e) {
                String message = where(rows) + e.getMessage();
                throw e.isUsage() ? new UsageException(message) : new FailureException(message);
            }
        }

        private String where(Rows rows) {
            return TerminalText.escape(file.name()) + ", line " + rows.line() + ": ";
        }

        private void row(Layout layout, Row row) {
            progress.rowRead();
            file.read(layout);
            try {
                row.requireIntact();
                Draft draft = new Draft(row, file.columns(), times, owner);
                layout.fill(row, draft);
                Event event = draft.event(Instant.now());
                if (event instanceof Play play) {
                    options.requireInWindow(play);
                }
                draft.losses().forEach(reason -> file.lostValue(row.line(), reason));
                if (repeats.changesNothing(event)) {
                    file.duplicate();
                } else {
                    destination.accept(event);
                    file.published();
                    report.published(event);
                }
            } catch (InvalidEventException e) {
                file.broken(row.line(), e.getMessage());
            } catch (LeftOutException e) {
                file.leftOut(row.line(), e.getMessage());
            }
        }
    }
}
