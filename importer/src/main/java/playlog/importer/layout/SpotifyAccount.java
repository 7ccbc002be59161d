package playlog.importer.layout;

import java.util.List;
import playlog.format.Field;
import playlog.format.InvalidEventException;
import playlog.importer.parse.Row;

/** The StreamingHistory*.json files of Spotify's account data. Their times are whole minutes. */
final class SpotifyAccount implements Layout {
    private static final List<String> SPOKEN = List.of("podcastname", "episodename", "audiobookname", "audiobooktitle");

    /** Skips rows that are not music, in both Spotify layouts. */
    static void requireMusic(EventBuilder builder, String trackKey, String artistKey)
            throws InvalidEventException, SkippedRowException {
        String track = builder.read(Field.TITLE, trackKey);
        boolean isPlaceholder = track.equalsIgnoreCase("Unknown Track")
                && builder.read(Field.PERFORMER, artistKey).equalsIgnoreCase("Unknown Artist");
        if (track.isEmpty() || isPlaceholder) {
            for (String key : SPOKEN) {
                if (!builder.read(Field.TYPE, key).isEmpty()) {
                    throw new SkippedRowException("a podcast or audiobook");
                }
            }
            throw new SkippedRowException("Spotify names no track");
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
    public void fill(Row row, EventBuilder builder) throws InvalidEventException, SkippedRowException {
        requireMusic(builder, "trackname", "artistname");
        builder.user().track("trackname", "artistname", "albumname").ended("endtime", "msplayed");
    }
}
