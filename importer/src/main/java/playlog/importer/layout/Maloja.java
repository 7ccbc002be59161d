package playlog.importer.layout;

import static java.time.ZoneOffset.UTC;

import playlog.format.InvalidEventException;
import playlog.importer.parse.Row;

/** The scrobbles in Maloja's export. */
final class Maloja implements Layout {
    @Override
    public String name() {
        return "Maloja";
    }

    @Override
    public boolean recognises(Row row) {
        return row.has("time", "track.title", "track.artists");
    }

    @Override
    public void fill(Row row, EventBuilder builder) throws InvalidEventException {
        builder.user()
                .began("time", UTC)
                .track("track.title", "track.artists", "track.album.albumtitle")
                .lengthInSeconds("track.length")
                .playedSeconds("duration");
    }
}
