package playlog.imports;

import static java.time.ZoneOffset.UTC;

import java.util.List;
import playlog.event.InvalidEventException;

/** Tracks from the pages of Last.fm's user.getRecentTracks. */
final class LastFmPages implements Layout {
    /** The second is how the API's extended form names the artist. */
    private static final List<String> ARTIST = List.of("artist.text", "artist.name");

    @Override
    public String name() {
        return "Last.fm pages";
    }

    /** Loved tracks look the same, but have no album. */
    @Override
    public boolean recognises(Row row) {
        return row.has("name", "album.text") && (row.has("date.uts") || row.has("attr.nowplaying"));
    }

    @Override
    public void fill(Row row, Draft draft) throws InvalidEventException, LeftOutException {
        if (!row.has("date.uts") && row.has("attr.nowplaying")) {
            throw new LeftOutException("was still playing");
        }
        draft.listener().began("date.uts", UTC).track("name", row.firstOf(ARTIST), "album.text");
    }
}
