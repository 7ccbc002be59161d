package playlog.importer.layout;

import playlog.format.Field;
import playlog.format.InvalidEventException;
import playlog.importer.parse.Row;

/** The CSV or JSON Lines file that Pano Scrobbler writes. */
final class PanoScrobbler implements Layout {
    @Override
    public String name() {
        return "Pano Scrobbler";
    }

    @Override
    public boolean recognises(Row row) {
        return row.has("timehuman", "timems", "artist", "track");
    }

    @Override
    public void fill(Row row, EventBuilder builder) throws InvalidEventException, SkippedRowException {
        // Older versions wrote only scrobbles, and no event.
        String event = builder.read(Field.TYPE, "event");
        if (!event.isEmpty() && !event.equalsIgnoreCase("scrobble")) {
            throw new SkippedRowException("an event other than a scrobble");
        }
        builder.user().began("timems", null).track("track", "artist", "album");
        if (!row.text("durationms").equalsIgnoreCase("null")) {
            builder.lengthInMillis("durationms");
        }
    }
}
