package playlog.importer.layout;

import static java.time.ZoneOffset.UTC;

import java.util.List;
import playlog.format.Field;
import playlog.format.InvalidEventException;
import playlog.importer.parse.Row;

/** Apple Music's Play Activity, which has a row for each player event. */
final class AppleMusic implements Layout {
    private static final String START = "eventstarttimestamp";
    private static final String PLAYED = "playdurationmilliseconds";
    private static final String ARTIST = "artistname";
    private static final List<String> TITLE = List.of("songname", "contentname");

    /** Newer exports name only the artist of the album or station that a song was played from. */
    static boolean lacksArtists(Row row) {
        return isPlayActivity(row) && !row.has(ARTIST);
    }

    @Override
    public String name() {
        return "Apple Music";
    }

    @Override
    public boolean recognises(Row row) {
        return isPlayActivity(row) && row.has(ARTIST);
    }

    @Override
    public void fill(Row row, EventBuilder builder) throws InvalidEventException, SkippedRowException {
        // Old rows have no type, and are all ends of plays.
        String type = builder.read(Field.TYPE, "eventtype");
        if (!type.isEmpty() && !type.equalsIgnoreCase("PLAY_END")) {
            throw new SkippedRowException("an event other than PLAY_END");
        }
        // This row's duration is the part that was skipped.
        if (builder.read(Field.TYPE, "endreasontype").equalsIgnoreCase("SCRUB_END")) {
            throw new SkippedRowException("a jump within a track");
        }
        if (builder.read(Field.TYPE, "mediatype").equalsIgnoreCase("VIDEO")) {
            throw new SkippedRowException("a video");
        }
        String title = row.firstOf(TITLE);
        if (builder.read(Field.TITLE, title).isEmpty()) {
            throw new SkippedRowException("Apple names no track");
        }
        if (builder.read(Field.PERFORMER, ARTIST).isEmpty()) {
            throw new InvalidEventException(Field.PERFORMER, "is missing from Apple's row");
        }
        builder.user().track(title, ARTIST, "albumname").lengthInMillis("mediadurationinmilliseconds");
        if (row.text(START).isEmpty()) {
            builder.ended("eventendtimestamp", PLAYED);
        } else {
            builder.began(START, UTC).playedMillis(PLAYED);
        }
    }

    private static boolean isPlayActivity(Row row) {
        return row.has(START) && !row.firstOf(TITLE).isEmpty();
    }
}
