package playlog.importer.layout;

import java.util.List;
import playlog.format.Field;
import playlog.format.InvalidEventException;
import playlog.importer.parse.Row;

/** The catalog's albums: performer, year, title, genre. */
final class AlbumsCsv implements Layout {
    @Override
    public String name() {
        return "catalog albums";
    }

    /** Where another column names the album, the title is a song's. */
    @Override
    public boolean recognises(Row row) {
        return missingColumns(row).isEmpty() && !row.has("album") && !row.has("albumtitle");
    }

    @Override
    public List<String> missingColumns(Row header) {
        return header.missing("performer", "year", "title", "genre");
    }

    @Override
    public boolean hasRowPerPerformer() {
        return true;
    }

    @Override
    public void fill(Row row, EventBuilder builder) throws InvalidEventException {
        builder.set(Field.TYPE, "album")
                .copy(Field.TITLE, "title")
                .year(Field.YEAR, "year")
                .copy(Field.PERFORMER, "performer")
                .copy(Field.GENRE, "genre");
    }
}
