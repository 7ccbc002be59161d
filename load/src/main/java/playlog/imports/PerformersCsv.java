package playlog.imports;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import playlog.event.Field;
import playlog.event.InvalidEventException;
import playlog.event.Performer;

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
        return row.has("name")
                && !row.firstOf(KIND).isEmpty()
                && !row.firstOf(YEARS).isEmpty();
    }

    @Override
    public void fill(Row row, Draft draft) throws InvalidEventException, LeftOutException {
        String kind = row.text(KIND).toLowerCase(Locale.ROOT);
        // Only a name is required, so a spreadsheet's last row would pass for a performer.
        if (kind.isEmpty() && TOTAL.matcher(row.text("name")).matches()) {
            throw new LeftOutException("a row of totals");
        }
        draft.set(Field.TYPE, "performer")
                .set(Field.NAME, row.value("name"))
                .set(Field.KIND, kind.equals("artist") ? Performer.MUSICIAN : kind)
                .set(Field.COUNTRY, row.value("country"))
                .year(Field.FOUNDED, row.text("founded"))
                .year(Field.BORN, row.text("born"))
                .year(Field.DIED, row.text("died"));
    }
}
