package playlog.imports;

import static java.time.ZoneOffset.UTC;

import java.util.List;
import playlog.event.Field;
import playlog.event.InvalidEventException;

/** ListenBrainz listens, which carry the time the play began. */
final class ListenBrainz implements Layout {
    private static final String TRACK = "trackmetadata.trackname";

    // What is in additional_info depends on the player that sent the listen.
    private static final List<String> NUMBER =
            List.of("trackmetadata.additionalinfo.tracknumber", "trackmetadata.additionalinfo.tracknr");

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
        String millis = row.text("trackmetadata.additionalinfo.durationms");
        draft.listener(row.text("username"))
                .began(row.text("listenedat"), UTC)
                .track(row.text(TRACK), row.text("trackmetadata.artistname"), row.text("trackmetadata.releasename"))
                .set(Field.NUMBER, Numbers.trackNumber(row.text(row.firstOf(NUMBER))))
                .set(
                        Field.LENGTH,
                        millis.isEmpty()
                                ? Numbers.seconds(row.text("trackmetadata.additionalinfo.duration"))
                                : Numbers.secondsOfMillis(millis));
    }
}
