package playlog.imports;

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

/** The rows of a CSV file. Titles, empty rows, comments and repeats of the header are not rows. */
final class CsvRows implements Rows {
    private final Text text;
    private final Layouts layouts;
    private final ColumnUsage usage;
    private long line = 1;

    CsvRows(Text text, Source source, ColumnUsage usage) {
        this.text = text;
        this.usage = usage;
        layouts = new Layouts(Layouts.Syntax.CSV, source.name());
    }

    @Override
    public void forEach(BiConsumer<Layout, Row> action) throws IOException, UnknownFileException {
        CsvShape shape = CsvShape.of(text.head(), layouts);
        shape.columns().addTo(usage);
        BufferedReader reader = new BufferedReader(text);
        while (line <= shape.linesAbove() && reader.readLine() != null) {
            line++;
        }
        try (CSVParser parser = CSVParser.parse(reader, shape.format())) {
            read(parser, shape, action);
        } catch (UncheckedIOException e) {
            if (e.getCause() instanceof CSVException) {
                throw new RowException(
                        "a quote is not closed where its cell ends. Correct it, or export again if the file is cut short.");
            }
            throw requireNonNull(e.getCause());
        }
    }

    @Override
    public long line() {
        return line;
    }

    private void read(CSVParser parser, CsvShape shape, BiConsumer<Layout, Row> action) {
        int width = shape.columns().size();
        boolean allWereWhole = true;
        for (Iterator<CSVRecord> records = parser.iterator(); records.hasNext(); ) {
            CSVRecord record = records.next();
            text.rowEnded();
            long nextLine = shape.linesAbove() + parser.getCurrentLineNumber() + 1;
            List<String> cells = CsvShape.filled(record);
            if (!cells.isEmpty()
                    && !shape.columns().isHeader(cells)
                    && !shape.layout().readComment(cells)) {
                if (record.size() < width) {
                    if (allWereWhole && !records.hasNext() && !text.endsWithLineBreak()) {
                        throw new RowException("the file ends in the middle of a row. Export or copy it again.");
                    }
                    allWereWhole = false;
                }
                action.accept(shape.layout(), row(record, cells, shape.columns()));
            }
            line = nextLine;
        }
    }

    private Row row(CSVRecord record, List<String> cells, CsvColumns columns) {
        if (cells.size() > columns.size()) {
            return Row.broken(line, "has more cells than there are columns; quote a text that holds the separator");
        }
        return record.size() == 1 ? Row.broken(line, "has no separator") : columns.row(line, cells);
    }
}
