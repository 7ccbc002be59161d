package playlog.imports;

import java.util.List;
import playlog.event.InvalidEventException;

/** Spotify's extended streaming history: Streaming_History_Audio_*.json and the older endsong_*.json. */
final class SpotifyExtended implements Layout {
    // People shorten the names when they turn the history into CSV.
    private static final List<String> TRACK = List.of("mastermetadatatrackname", "trackname", "track");
    private static final List<String> ARTIST = List.of("mastermetadataalbumartistname", "artistname", "artist");
    private static final List<String> ALBUM = List.of("mastermetadataalbumalbumname", "albumname", "album");

    @Override
    public String name() {
        return "Spotify extended history";
    }

    @Override
    public boolean recognises(Row row) {
        return row.has("ts", "msplayed") && !row.firstOf(TRACK).isEmpty();
    }

    @Override
    public void fill(Row row, Draft draft) throws InvalidEventException, LeftOutException {
        if (row.text(TRACK).isEmpty()) {
            boolean spoken = !(row.text("episodename") + row.text("audiobooktitle")).isEmpty();
            throw new LeftOutException(spoken ? SpotifyAccount.NOT_MUSIC : "Spotify names no track");
        }
        draft.listener("")
                .track(row.text(TRACK), row.text(ARTIST), row.text(ALBUM))
                .ended(row.text("ts"), row.text("msplayed"));
    }
}
