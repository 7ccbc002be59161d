package playlog.imports;

import static java.time.ZoneOffset.UTC;

import java.util.List;
import playlog.event.InvalidEventException;

/** ListenBrainz listens, which carry the time the play began. */
final class ListenBrainz implements Layout {
    private static final String TRACK = "trackmetadata.trackname";

    // What is in additional_info depends on the player that sent the listen.
    private static final List<String> NUMBER =
            List.of("trackmetadata.additionalinfo.tracknumber", "trackmetadata.additionalinfo.tracknr");
    private static final String MILLIS = "trackmetadata.additionalinfo.durationms";

    @Override
    public String name() {
        return "ListenBrainz";
    }

    @Override
    public boolean recognises(Row row) {
        return row.has("listenedat", TRACK);
    }

    @Override
    public void fill(Row row, Draft draft) throws InvalidEventException {
        draft.listener("username")
                .began("listenedat", UTC)
                .track(TRACK, "trackmetadata.artistname", "trackmetadata.releasename")
                .number(row.firstOf(NUMBER));
        if (row.text(MILLIS).isEmpty()) {
            draft.lengthInSeconds("trackmetadata.additionalinfo.duration");
        } else {
            draft.lengthInMillis(MILLIS);
        }
    }
}
