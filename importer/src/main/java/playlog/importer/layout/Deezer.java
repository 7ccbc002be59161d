package playlog.importer.layout;

import playlog.format.InvalidEventException;
import playlog.importer.parse.Row;

/** The listening history sheet of Deezer's download, saved as CSV: plays, with the seconds played. */
final class Deezer implements Layout {
    private static final String PLAYED = "listeningtime";
    private static final String UNKNOWN = "-1";

    private final GenericPlays plays;

    Deezer(GenericPlays plays) {
        this.plays = plays;
    }

    @Override
    public String name() {
        return "Deezer";
    }

    /** Matches only Deezer's columns, because the unit of a "listening time" in other files is unknown. */
    @Override
    public boolean recognises(Row row) {
        return row.has("songtitle", PLAYED) && plays.recognises(row);
    }

    @Override
    public void fill(Row row, EventBuilder builder) throws InvalidEventException, SkippedRowException {
        plays.fill(row, builder);
        if (!row.text(PLAYED).equals(UNKNOWN)) {
            builder.playedSeconds(PLAYED);
        }
    }
}
