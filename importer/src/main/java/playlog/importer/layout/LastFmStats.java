package playlog.importer.layout;

import java.util.Set;
import playlog.format.InvalidEventException;
import playlog.importer.parse.NumberNormalizer;
import playlog.importer.parse.Row;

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
        return row.has("track", "artist", "date")
                && KEYS.containsAll(row.keys())
                && NumberNormalizer.isDigits(row.text("date"));
    }

    @Override
    public void fill(Row row, EventBuilder builder) throws InvalidEventException {
        builder.user().began("date", null).track("track", "artist", "album");
    }
}
