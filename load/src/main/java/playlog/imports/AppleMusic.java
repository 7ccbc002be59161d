package playlog.imports;

import static java.time.ZoneOffset.UTC;

import java.util.List;
import playlog.event.Field;
import playlog.event.InvalidEventException;

/** Apple Music's Play Activity, which has a row for each thing that the player did. */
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
    public void fill(Row row, Draft draft) throws InvalidEventException, LeftOutException {
        // Old rows have no type, and are all ends of plays.
        String type = draft.read(Field.TYPE, "eventtype");
        if (!type.isEmpty() && !type.equalsIgnoreCase("PLAY_END")) {
            throw new LeftOutException("an event other than PLAY_END");
        }
        // Its duration is the stretch that was jumped over.
        if (draft.read(Field.TYPE, "endreasontype").equalsIgnoreCase("SCRUB_END")) {
            throw new LeftOutException("a jump within a track");
        }
        if (draft.read(Field.TYPE, "mediatype").equalsIgnoreCase("VIDEO")) {
            throw new LeftOutException("a video");
        }
        String title = row.firstOf(TITLE);
        if (draft.read(Field.TITLE, title).isEmpty()) {
            throw new LeftOutException("Apple names no track");
        }
        if (draft.read(Field.PERFORMER, ARTIST).isEmpty()) {
            throw new InvalidEventException(Field.PERFORMER, "is missing from Apple's row");
        }
        draft.listener().track(title, ARTIST, "albumname").lengthInMillis("mediadurationinmilliseconds");
        if (row.text(START).isEmpty()) {
            draft.ended("eventendtimestamp", PLAYED);
        } else {
            draft.began(START, UTC).playedMillis(PLAYED);
        }
    }

    private static boolean isPlayActivity(Row row) {
        return row.has(START) && !row.firstOf(TITLE).isEmpty();
    }
}
