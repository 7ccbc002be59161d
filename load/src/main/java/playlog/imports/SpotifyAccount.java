package playlog.imports;

import java.util.List;
import playlog.event.Field;
import playlog.event.InvalidEventException;

/** The StreamingHistory*.json files of Spotify's account data. Their times are whole minutes. */
final class SpotifyAccount implements Layout {
    private static final List<String> SPOKEN = List.of("podcastname", "episodename", "audiobookname", "audiobooktitle");

    /** Leaves out the rows of either Spotify layout that name no music. */
    static void requireMusic(Draft draft, String trackKey, String artistKey)
            throws InvalidEventException, LeftOutException {
        String track = draft.read(Field.TITLE, trackKey);
        boolean isPlaceholder = track.equalsIgnoreCase("Unknown Track")
                && draft.read(Field.PERFORMER, artistKey).equalsIgnoreCase("Unknown Artist");
        if (track.isEmpty() || isPlaceholder) {
            for (String key : SPOKEN) {
                if (!draft.read(Field.TYPE, key).isEmpty()) {
                    throw new LeftOutException("a podcast or audiobook");
                }
            }
            throw new LeftOutException("Spotify names no track");
        }
    }

    @Override
    public String name() {
        return "Spotify account data";
    }

    @Override
    public boolean recognises(Row row) {
        return row.has("endtime", "msplayed")
                && (row.has("trackname") || !row.firstOf(SPOKEN).isEmpty());
    }

    @Override
    public void fill(Row row, Draft draft) throws InvalidEventException, LeftOutException {
        requireMusic(draft, "trackname", "artistname");
        draft.listener().track("trackname", "artistname", "albumname").ended("endtime", "msplayed");
    }
}
