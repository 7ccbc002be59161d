package playlog.imports;

import java.util.List;
import playlog.event.InvalidEventException;

/** The StreamingHistory*.json files of Spotify's account data. Their times are whole minutes. */
final class SpotifyAccount implements Layout {
    static final String NOT_MUSIC = "a podcast or audiobook";

    private static final List<String> SPOKEN = List.of("podcastname", "episodename", "audiobookname");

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
        if (row.text("trackname").isEmpty() && !row.text(SPOKEN).isEmpty()) {
            throw new LeftOutException(NOT_MUSIC);
        }
        draft.listener("")
                .track(row.text("trackname"), row.text("artistname"), row.text("albumname"))
                .ended(row.text("endtime"), row.text("msplayed"));
    }
}
