package playlog.imports;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;

/**
 * How a CSV file is built, found from its start.
 *
 * @param columns the key of each column
 * @param linesAbove the lines before the first row: titles, empty lines and the header
 */
record CsvShape(CSVFormat format, List<String> columns, int linesAbove, Layout layout) {
    private static final int LINES_SEARCHED = 100;
    private static final List<CSVFormat> FORMATS = Stream.of(',', ';', '\t', '|')
            .map(separator -> CSVFormat.RFC4180
                    .builder()
                    .setDelimiter(separator)
                    .setIgnoreSurroundingSpaces(true)
                    .get())
            .toList();

    /** Plays come before the catalog, whose columns a CSV of plays may have too. */
    private static final List<Layout> LAYOUTS = List.of(
            new SpotifyExtended(),
            new SpotifyAccount(),
            new PlaysCsv(),
            new PerformersCsv(),
            new TracksCsv(),
            new AlbumsCsv());

    private static final Layout HEADERLESS = new LastFmHeaderless();

    static CsvShape of(String head) throws UnknownFileException {
        List<String> lines = head.lines().limit(LINES_SEARCHED).toList();
        String problem = "has no header that names a time, an artist and a track, nor a catalog's";
        for (int i = 0; i < lines.size(); i++) {
            for (CSVFormat format : FORMATS) {
                List<String> columns =
                        cells(lines.get(i), format).stream().map(Row::key).toList();
                Row header = row(i + 1, columns, columns);
                for (Layout layout : LAYOUTS) {
                    if (layout.recognises(header)) {
                        return new CsvShape(format, columns, i + 1, layout);
                    }
                }
                List<String> missing = PlaysCsv.missing(header);
                if (missing.size() == 1) {
                    problem = "has no column named " + missing.get(0) + " in its header on line " + (i + 1);
                }
            }
        }
        for (CSVFormat format : FORMATS) {
            CsvShape shape = headerless(lines, format);
            if (shape != null) {
                return shape;
            }
        }
        for (int i = 1; i < lines.size(); i++) {
            if (lines.get(i).strip().equals("[") || JsonRows.startsLikeJson(lines.get(i) + ".")) {
                throw new UnknownFileException("has other text above the JSON that starts on line " + (i + 1));
            }
        }
        throw new UnknownFileException(problem);
    }

    static Row row(long line, List<String> columns, List<String> cells) {
        Row row = new Row(line);
        for (int i = 0; i < columns.size(); i++) {
            if (!columns.get(i).isEmpty()) {
                row.put(columns.get(i), i < cells.size() ? cells.get(i) : "");
            }
        }
        return row;
    }

    /** The cells up to the last that holds something. */
    static List<String> filled(CSVRecord record) {
        int end = record.size();
        while (end > 0 && record.get(end - 1).isBlank()) {
            end--;
        }
        return Arrays.asList(record.values()).subList(0, end);
    }

    /** The first row with a fourth cell decides: if that is no date, it is a header that we do not understand. */
    private static @Nullable CsvShape headerless(List<String> lines, CSVFormat format) {
        List<String> columns = LastFmHeaderless.COLUMNS;
        int firstRow = lines.size();
        for (int i = 0; i < lines.size(); i++) {
            List<String> cells = cells(lines.get(i), format);
            // The track that was playing during the export comes first, and has no date.
            if (cells.size() >= columns.size() - 1) {
                firstRow = Math.min(firstRow, i);
            }
            if (cells.size() >= columns.size()) {
                return cells.size() == columns.size() && HEADERLESS.recognises(row(i + 1, columns, cells))
                        ? new CsvShape(format, columns, firstRow, HEADERLESS)
                        : null;
            }
        }
        return null;
    }

    private static List<String> cells(String line, CSVFormat format) {
        try (CSVParser parser = CSVParser.parse(line, format)) {
            return parser.stream().findFirst().map(CsvShape::filled).orElse(List.of());
        } catch (IOException | UncheckedIOException notThisFormat) {
            return List.of();
        }
    }
}
