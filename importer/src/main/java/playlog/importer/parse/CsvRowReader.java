package playlog.importer.parse;

import static java.util.Objects.requireNonNull;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiConsumer;
import org.apache.commons.csv.CSVException;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import playlog.importer.layout.Layout;
import playlog.importer.layout.Layouts;
import playlog.importer.source.InputFile;
import playlog.importer.source.PeekableReader;
import playlog.importer.source.UnknownFileException;

/** The rows of a CSV file. Titles, empty rows, comments and repeats of the header are not rows. */
public final class CsvRowReader implements RowReader {
    private final PeekableReader text;
    private final Layouts layouts;
    private final ColumnUsage usage;
    private long line = 1;

    public CsvRowReader(PeekableReader text, InputFile source, ColumnUsage usage) {
        this.text = text;
        this.usage = usage;
        layouts = new Layouts(Layouts.Syntax.CSV, source.name());
    }

    @Override
    public void forEach(BiConsumer<Layout, Row> action) throws IOException, UnknownFileException {
        CsvDialect dialect = CsvDialect.of(text.head(), layouts);
        dialect.columns().addTo(usage);
        BufferedReader reader = new BufferedReader(text);
        while (line <= dialect.linesAbove() && reader.readLine() != null) {
            line++;
        }
        try (CSVParser parser = CSVParser.parse(reader, dialect.format())) {
            read(parser, dialect, action);
        } catch (UncheckedIOException e) {
            if (e.getCause() instanceof CSVException) {
                throw new AbortImportException(
                        "a quote is not closed where its cell ends. Correct it, or export again if the file is cut short.");
            }
            throw requireNonNull(e.getCause());
        }
    }

    @Override
    public long line() {
        return line;
    }

    private void read(CSVParser parser, CsvDialect dialect, BiConsumer<Layout, Row> action) {
        int width = dialect.columns().size();
        boolean allRowsComplete = true;
        for (Iterator<CSVRecord> records = parser.iterator(); records.hasNext(); ) {
            CSVRecord record = records.next();
            text.rowEnded();
            long nextLine = dialect.linesAbove() + parser.getCurrentLineNumber() + 1;
            List<String> cells = CsvDialect.withoutTrailingBlanks(record);
            if (!cells.isEmpty()
                    && !dialect.columns().isHeader(cells)
                    && !dialect.layout().readComment(cells)) {
                if (record.size() < width) {
                    if (allRowsComplete && !records.hasNext() && !text.endsWithLineBreak()) {
                        throw new AbortImportException(
                                "the file ends in the middle of a row. Export or copy it again.");
                    }
                    allRowsComplete = false;
                }
                action.accept(dialect.layout(), row(record, cells, dialect.columns()));
            }
            line = nextLine;
        }
    }

    private Row row(CSVRecord record, List<String> cells, CsvColumns columns) {
        if (cells.size() > columns.size()) {
            return Row.malformed(line, "has more cells than there are columns; quote a text that holds the separator");
        }
        return record.size() == 1 ? Row.malformed(line, "has no separator") : columns.row(line, cells);
    }
}
