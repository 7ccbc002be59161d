package playlog.imports;

import playlog.event.Field;
import playlog.event.InvalidEventException;

/** The catalog's albums: performer, year, title, genre. */
final class AlbumsCsv implements Layout {
    @Override
    public String name() {
        return "catalog albums";
    }

    /** Where another column names the album, the title is a song's. */
    @Override
    public boolean recognises(Row row) {
        return row.has("performer", "year", "title", "genre") && !row.has("album") && !row.has("albumtitle");
    }

    @Override
    public void fill(Row row, Draft draft) throws InvalidEventException {
        draft.set(Field.TYPE, "album")
                .set(Field.TITLE, row.value("title"))
                .year(Field.YEAR, row.text("year"))
                .set(Field.PERFORMER, row.value("performer"))
                .set(Field.GENRE, row.value("genre"));
    }
}
