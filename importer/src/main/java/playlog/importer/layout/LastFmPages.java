package playlog.importer.layout;

import static java.time.ZoneOffset.UTC;

import java.util.List;
import playlog.format.InvalidEventException;
import playlog.importer.parse.Row;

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
    public void fill(Row row, EventBuilder builder) throws InvalidEventException, SkippedRowException {
        if (!row.has("date.uts") && row.has("attr.nowplaying")) {
            throw new SkippedRowException("was still playing");
        }
        builder.user()
                .began("date.uts", UTC)
                .track("name", row.firstOf(ARTIST), "album.text")
                .musicBrainzIds("mbid", "artist.mbid", "album.mbid");
    }
}
