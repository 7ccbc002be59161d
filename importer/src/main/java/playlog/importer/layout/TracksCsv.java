package playlog.importer.layout;

import java.util.List;
import playlog.format.Field;
import playlog.format.InvalidEventException;
import playlog.importer.parse.Row;

/** The catalog's tracks: album_title, album_year, number, title. A genre is ignored, since it belongs to the album. */
final class TracksCsv implements Layout {
    @Override
    public String name() {
        return "catalog tracks";
    }

    /** With a user or a time, the rows are plays. */
    @Override
    public boolean recognises(Row row) {
        return missingColumns(row).isEmpty() && !row.has("userid") && !GenericPlays.hasTime(row);
    }

    @Override
    public List<String> missingColumns(Row header) {
        return header.missing("album_title", "album_year", "number", "title");
    }

    @Override
    public void fill(Row row, EventBuilder builder) throws InvalidEventException {
        builder.set(Field.TYPE, "track")
                .copy(Field.ALBUM_TITLE, "albumtitle")
                .year(Field.ALBUM_YEAR, "albumyear")
                .number("number")
                .copy(Field.TITLE, "title")
                .lengthInSeconds("length");
    }
}
