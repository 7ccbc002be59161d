package playlog.imports;

import java.util.List;
import java.util.Locale;
import playlog.event.Field;
import playlog.event.InvalidEventException;
import playlog.event.Performer;

/** The catalog's performers: name, type, country, founded, born, died. */
final class PerformersCsv implements Layout {
    private static final List<String> KIND = List.of("type", "kind");
    private static final List<String> DETAILS = List.of("country", "founded", "born", "died");

    @Override
    public String name() {
        return "catalog performers";
    }

    @Override
    public boolean recognises(Row row) {
        return row.has("name")
                && !row.firstOf(KIND).isEmpty()
                && !row.firstOf(DETAILS).isEmpty();
    }

    @Override
    public void fill(Row row, Draft draft) throws InvalidEventException {
        String kind = row.text(KIND).toLowerCase(Locale.ROOT);
        draft.set(Field.TYPE, "performer")
                .set(Field.NAME, row.value("name"))
                .set(Field.KIND, kind.equals("artist") ? Performer.MUSICIAN : kind)
                .set(Field.COUNTRY, row.value("country"))
                .whole(Field.FOUNDED, row.text("founded"))
                .whole(Field.BORN, row.text("born"))
                .whole(Field.DIED, row.text("died"));
    }
}
