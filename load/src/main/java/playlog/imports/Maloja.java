package playlog.imports;

import static java.time.ZoneOffset.UTC;

import playlog.event.InvalidEventException;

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
    public void fill(Row row, Draft draft) throws InvalidEventException {
        draft.listener()
                .began("time", UTC)
                .track("track.title", "track.artists", "track.album.albumtitle")
                .lengthInSeconds("track.length")
                .playedSeconds("duration");
    }
}
