package playlog.imports;

import playlog.event.Field;
import playlog.event.InvalidEventException;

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
    public void fill(Row row, Draft draft) throws InvalidEventException, LeftOutException {
        // Older versions wrote only scrobbles, and no event.
        String event = draft.read(Field.TYPE, "event");
        if (!event.isEmpty() && !event.equalsIgnoreCase("scrobble")) {
            throw new LeftOutException("an event other than a scrobble");
        }
        draft.listener().began("timems", null).track("track", "artist", "album");
        if (!row.text("durationms").equalsIgnoreCase("null")) {
            draft.lengthInMillis("durationms");
        }
    }
}
