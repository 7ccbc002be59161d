package playlog.imports;

import playlog.event.Field;
import playlog.event.InvalidEventException;

/** The catalog's tracks: album_title, album_year, number, title. A genre is ignored, since it belongs to the album. */
final class TracksCsv implements Layout {
    @Override
    public String name() {
        return "catalog tracks";
    }

    /** With a user or a time, the rows are plays. */
    @Override
    public boolean recognises(Row row) {
        return row.has("albumtitle", "albumyear", "number", "title") && !row.has("userid") && !PlaysCsv.hasTime(row);
    }

    @Override
    public void fill(Row row, Draft draft) throws InvalidEventException {
        draft.set(Field.TYPE, "track")
                .set(Field.ALBUM_TITLE, row.value("albumtitle"))
                .year(Field.ALBUM_YEAR, row.text("albumyear"))
                .set(Field.NUMBER, Numbers.trackNumber(row.text("number")))
                .set(Field.TITLE, row.value("title"))
                .set(Field.LENGTH, Numbers.seconds(row.text("length")));
    }
}
