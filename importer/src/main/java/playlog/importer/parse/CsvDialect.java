package playlog.importer.parse;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;
import playlog.importer.layout.LastFmHeaderless;
import playlog.importer.layout.Layout;
import playlog.importer.layout.Layouts;
import playlog.importer.layout.ScrobblerLog;
import playlog.importer.source.UnknownFileException;

/**
 * The separator, columns and layout of a CSV file, detected from its first lines.
 *
 * @param linesAbove the lines before the first row: titles, empty lines and the header
 */
record CsvDialect(CSVFormat format, CsvColumns columns, int linesAbove, Layout layout) {
    private static final int LINES_SEARCHED = 100;
    private static final List<CSVFormat> FORMATS = Stream.of(',', ';', '\t', '|')
            .map(separator -> CSVFormat.RFC4180
                    .builder()
                    .setDelimiter(separator)
                    .setIgnoreSurroundingSpaces(true)
                    .get())
            .toList();
    private static final CSVFormat UNQUOTED_TABS =
            CSVFormat.RFC4180.builder().setDelimiter('\t').setQuote(null).get();

    static CsvDialect of(String head, Layouts layouts) throws UnknownFileException {
        List<String> lines = head.lines().limit(LINES_SEARCHED).toList();
        String problem = "has no header that names a time, an artist and a track, nor a catalog's";
        for (int i = 0; i < lines.size(); i++) {
            if (ScrobblerLog.startsWith(lines.get(i))) {
                return scrobblerLog(lines, i, layouts.scrobblerLog());
            }
            for (CSVFormat format : FORMATS) {
                CsvColumns columns = new CsvColumns(cells(lines.get(i), format));
                Row header = columns.header();
                layouts.requireNotRefused(header);
                Layout layout = layouts.of(header);
                if (layout != null) {
                    return new CsvDialect(format, columns, i + 1, layout);
                }
                Layouts.NearMiss nearMiss = layouts.nearMiss(header);
                if (nearMiss != null) {
                    problem = "has no column named %s in its header on line %s, which the layout \"%s\" needs"
                            .formatted(nearMiss.column(), i + 1, nearMiss.layout());
                }
            }
        }
        for (CSVFormat format : FORMATS) {
            CsvDialect dialect = headerless(lines, format, layouts.headerless());
            if (dialect != null) {
                return dialect;
            }
        }
        for (int i = 1; i < lines.size(); i++) {
            if (lines.get(i).strip().equals("[") || JsonRowReader.startsLikeJson(lines.get(i) + ".")) {
                throw new UnknownFileException("has other text above the JSON that starts on line " + (i + 1));
            }
        }
        throw new UnknownFileException(problem);
    }

    /** The record's cells, without trailing blank ones. */
    static List<String> withoutTrailingBlanks(CSVRecord record) {
        int end = record.size();
        while (end > 0 && record.get(end - 1).isBlank()) {
            end--;
        }
        return Arrays.asList(record.values()).subList(0, end);
    }

    /**
     * A player writes no CSV quoting, so quotes belong to the title. A spreadsheet adds quoting and pads the first
     * line.
     */
    private static CsvDialect scrobblerLog(List<String> lines, int start, ScrobblerLog layout) {
        CsvColumns defaultColumns = new CsvColumns(ScrobblerLog.COLUMNS);
        boolean isPadded = lines.get(start).contains("\t");
        for (String line : lines.subList(start, lines.size())) {
            for (CSVFormat format : FORMATS) {
                boolean isUnquoted = format.getDelimiterString().equals("\t") && !isPadded && !line.contains("\"\t\"");
                CSVFormat actual = isUnquoted ? UNQUOTED_TABS : format;
                List<String> cells = cells(line, actual);
                CsvColumns named = new CsvColumns(cells);
                if (layout.recognises(named.header())) {
                    return new CsvDialect(actual, named, start, layout);
                }
                if (ScrobblerLog.isRated(defaultColumns.row(0, cells))) {
                    return new CsvDialect(actual, defaultColumns, start, layout);
                }
            }
        }
        return new CsvDialect(UNQUOTED_TABS, defaultColumns, start, layout);
    }

    /** The first row with a fourth cell decides: unless that cell is a date, the row is an unknown header. */
    private static @Nullable CsvDialect headerless(List<String> lines, CSVFormat format, LastFmHeaderless layout) {
        CsvColumns columns = new CsvColumns(LastFmHeaderless.COLUMNS);
        int firstRow = lines.size();
        for (int i = 0; i < lines.size(); i++) {
            List<String> cells = cells(lines.get(i), format);
            // The track that was playing during the export comes first, and has no date.
            if (cells.size() >= columns.size() - 1) {
                firstRow = Math.min(firstRow, i);
            }
            if (cells.size() >= columns.size()) {
                return cells.size() == columns.size() && layout.recognises(columns.row(i + 1, cells))
                        ? new CsvDialect(format, columns, firstRow, layout)
                        : null;
            }
        }
        return null;
    }

    private static List<String> cells(String line, CSVFormat format) {
        try (CSVParser parser = CSVParser.parse(line, format)) {
            return parser.stream()
                    .findFirst()
                    .map(CsvDialect::withoutTrailingBlanks)
                    .orElse(List.of());
        } catch (IOException | UncheckedIOException notThisFormat) {
            return List.of();
        }
    }
}
