package playlog.importer.parse;

import com.fasterxml.jackson.core.JsonProcessingException;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import playlog.importer.layout.Layout;
import playlog.importer.layout.Layouts;
import playlog.importer.source.InputFile;
import playlog.importer.source.PeekableReader;
import playlog.importer.source.UnknownFileException;

/** The rows of a JSON or JSON Lines file. The first row with a known layout sets the layout of the file. */
public final class JsonRowReader implements RowReader {
    private static final Pattern JSON = Pattern.compile("[\\s\\[]*+(\\{\\s*+([\"}]|\\z)|]|\\z)");
    private static final Pattern JSON_LINES = Pattern.compile("\\s*+\\{[^\\r\\n]*}[ \\t]*+([\\r\\n]|\\z)");
    private static final Pattern KEY = Pattern.compile("\"([^\"]{1,100}+)\"\\s*+:");
    private static final int ROWS_SEARCHED = 20;
    private static final String UNKNOWN = "is JSON, but not from a known service or Playlog";

    /** Ends the search from inside the parser's callback. */
    private static final class NoLayoutException extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    private final PeekableReader text;
    private final boolean namedDirectly;
    private final boolean isLines;
    private final Layouts layouts;
    private final JsonFlattener flattener;
    private final List<Row> pendingRows = new ArrayList<>();
    private @Nullable Layout layout;
    private long line = 1;

    public JsonRowReader(PeekableReader text, InputFile source, ColumnUsage usage) {
        this.text = text;
        namedDirectly = source.namedDirectly();
        flattener = new JsonFlattener(usage);
        Matcher firstLine = JSON_LINES.matcher(text.head());
        // A head that ends on a brace by chance is not a whole line.
        isLines = firstLine.lookingAt() && (!firstLine.group(1).isEmpty() || text.isAllInHead());
        layouts = new Layouts(
                isLines || namedDirectly ? Layouts.Syntax.JSON : Layouts.Syntax.JSON_IN_DOWNLOAD, source.name());
    }

    public static boolean startsLikeJson(String head) {
        return JSON.matcher(head).lookingAt();
    }

    @Override
    public void forEach(BiConsumer<Layout, Row> action) throws IOException, UnknownFileException {
        try {
            if (isLines) {
                lines(row -> accept(row, action));
            } else {
                flattener.ofDocument(text, row -> accept(row, action));
            }
        } catch (JsonProcessingException | NumberFormatException e) {
            if (e instanceof JsonProcessingException json && json.getLocation() != null) {
                line = json.getLocation().getLineNr();
            }
            throw malformed("the JSON");
        } catch (NoLayoutException _) {
            throw unknown();
        } catch (PeekableReader.RowTooLongException e) {
            if (layout != null) {
                throw e;
            }
            throw new UnknownFileException("is JSON whose first object is over 1 MiB, so not a list of plays");
        }
        if (!pendingRows.isEmpty()) {
            throw unknown();
        }
        if (layout == null && !namedDirectly) {
            throw new UnknownFileException("is an empty list");
        }
    }

    @Override
    public long line() {
        return line;
    }

    /** A malformed line is skipped, unless it is the last: then the file is probably truncated. */
    private void lines(Consumer<Row> rows) throws IOException, UnknownFileException {
        BufferedReader reader = new BufferedReader(text);
        Row malformed = null;
        long number = 0;
        for (String json = reader.readLine(); json != null; json = reader.readLine()) {
            number++;
            text.rowEnded();
            if (json.isBlank()) {
                continue;
            }
            if (malformed != null) {
                rows.accept(malformed);
                malformed = null;
            }
            try {
                flattener.ofLine(json, number).forEach(rows);
            } catch (JsonProcessingException | NumberFormatException _) {
                malformed = Row.malformed(number, "is malformed JSON");
            }
            line = number + 1;
        }
        if (malformed != null) {
            line = malformed.line();
            throw malformed("the last line");
        }
    }

    /**
     * Malformed JSON may be a truncated history, so it aborts the import.
     *
     * @throws UnknownFileException if it is in a zip or folder and is clearly not a history
     */
    private AbortImportException malformed(String part) throws UnknownFileException {
        if (!namedDirectly && layout == null && isClearlyNotHistory()) {
            throw new UnknownFileException("is malformed JSON that names no time, so not a history");
        }
        return new AbortImportException(part + " is malformed or cut short. Export or copy the file again.");
    }

    /** Every history has a time in its first row, but a file truncated inside that row may end before it. */
    private boolean isClearlyNotHistory() {
        String head = text.head().strip();
        Row keys = new Row(line);
        KEY.matcher(head).results().forEach(key -> keys.put(Row.key(key.group(1)), null));
        boolean endsInFirstRow =
                pendingRows.isEmpty() && text.isAllInHead() && !head.endsWith("}") && !head.endsWith("]");
        return !endsInFirstRow && !Layouts.hasTime(keys);
    }

    /** Throws the more specific reason if the file is a known but unsupported export. */
    private UnknownFileException unknown() throws UnknownFileException {
        for (Row row : pendingRows) {
            layouts.requireNotRefused(row);
        }
        Layouts.NearMiss nearMiss = layouts.nearMiss(pendingRows.getFirst());
        return new UnknownFileException(
                nearMiss == null ? UNKNOWN : UNKNOWN + ", and has no key named " + nearMiss.column());
    }

    private void accept(Row row, BiConsumer<Layout, Row> action) {
        text.rowEnded();
        line = row.line();
        if (layout == null) {
            layout = layouts.of(row);
        }
        Layout found = layout;
        if (found == null) {
            pendingRows.add(row);
            if (pendingRows.size() == ROWS_SEARCHED) {
                throw new NoLayoutException();
            }
            return;
        }
        pendingRows.forEach(earlier -> emit(found, earlier, action));
        pendingRows.clear();
        emit(found, row, action);
    }

    private void emit(Layout found, Row row, BiConsumer<Layout, Row> action) {
        line = row.line();
        if (isError(row) && !found.recognises(row)) {
            throw new AbortImportException(
                    "the export failed here and left an error in place of the rest. Export again.");
        }
        action.accept(found, row);
    }

    /** The error object that Playlog's or Last.fm's API writes when an export fails. */
    private static boolean isError(Row row) {
        return (row.has("error") || row.has("status", "title")) && !Layouts.hasTime(row);
    }
}
