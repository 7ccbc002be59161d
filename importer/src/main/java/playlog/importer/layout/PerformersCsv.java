package playlog.importer.layout;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import playlog.format.Field;
import playlog.format.InvalidEventException;
import playlog.importer.parse.Row;
import playlog.model.Performer;

/** The catalog's performers: name, type, country, founded, born, died. */
final class PerformersCsv implements Layout {
    private static final List<String> KIND = List.of("type", "kind");
    private static final List<String> YEARS = List.of("founded", "born");
    private static final Pattern TOTAL = Pattern.compile("(?i)(grand )?(totals?|sum):?");

    @Override
    public String name() {
        return "catalog performers";
    }

    @Override
    public boolean recognises(Row row) {
        return missingColumns(row).isEmpty();
    }

    @Override
    public List<String> missingColumns(Row header) {
        List<String> missing = new ArrayList<>(header.missing("name"));
        if (header.firstOf(KIND).isEmpty()) {
            missing.add("type");
        }
        if (header.firstOf(YEARS).isEmpty()) {
            missing.add("founded or born");
        }
        return missing;
    }

    @Override
    public void fill(Row row, EventBuilder builder) throws InvalidEventException, SkippedRowException {
        String kind = builder.read(Field.KIND, row.firstOf(KIND)).toLowerCase(Locale.ROOT);
        // Only a name is required, so a spreadsheet's last row would pass for a performer.
        if (kind.isEmpty() && TOTAL.matcher(row.text("name")).matches()) {
            throw new SkippedRowException("a row of totals");
        }
        builder.set(Field.TYPE, "performer")
                .copy(Field.NAME, "name")
                .set(Field.KIND, kind.equals("artist") ? Performer.MUSICIAN : kind)
                .copy(Field.COUNTRY, "country")
                .year(Field.FOUNDED, "founded")
                .year(Field.BORN, "born")
                .year(Field.DIED, "died");
    }
}
