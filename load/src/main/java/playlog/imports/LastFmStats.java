package playlog.imports;

import java.util.Set;
import playlog.event.InvalidEventException;

/** The scrobbles in lastfmstats' JSON export. */
final class LastFmStats implements Layout {
    private static final Set<String> KEYS = Set.of("track", "artist", "album", "albumid", "date");

    @Override
    public String name() {
        return "lastfmstats";
    }

    /** The names are so common that any further key, or a written date, means another source. */
    @Override
    public boolean recognises(Row row) {
        return row.has("track", "artist", "date") && KEYS.containsAll(row.keys()) && Numbers.isDigits(row.text("date"));
    }

    @Override
    public void fill(Row row, Draft draft) throws InvalidEventException {
        draft.listener().began("date", null).track("track", "artist", "album");
    }
}
