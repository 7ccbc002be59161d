package playlog.importer.layout;

import static java.time.ZoneOffset.UTC;

import java.util.List;
import playlog.format.InvalidEventException;
import playlog.importer.parse.Row;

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
    public void fill(Row row, EventBuilder builder) throws InvalidEventException {
        builder.user("username")
                .began("listenedat", UTC)
                .track(TRACK, "trackmetadata.artistname", "trackmetadata.releasename")
                .number(row.firstOf(NUMBER))
                .trackId(mbid(row, "recordingmbid"))
                .attribute("album_mbid", mbid(row, "releasembid"));
        if (row.text(MILLIS).isEmpty()) {
            builder.lengthInSeconds("trackmetadata.additionalinfo.duration");
        } else {
            builder.lengthInMillis(MILLIS);
        }
    }

    /** The key of the player's MusicBrainz id, or else of the one that ListenBrainz matched. */
    private static String mbid(Row row, String name) {
        String sent = "trackmetadata.additionalinfo." + name;
        return row.text(sent).isEmpty() ? "trackmetadata.mbidmapping." + name : sent;
    }
}
