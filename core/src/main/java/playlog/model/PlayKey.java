package playlog.model;

import java.time.Instant;
import java.util.List;

/**
 * What tells a play from its user's other plays. A key column cannot be null, so an unknown performer or album title is
 * empty and an unknown album year or number is 0.
 *
 * @param timestamp when the play began, in whole milliseconds
 * @param title the title or, for a play without one, {@link #titleOf its track's id}
 */
public record PlayKey(Instant timestamp, String title, String performer, String albumTitle, int albumYear, int number)
        implements Key {
    /** Titles are trimmed, so none begins with this. */
    private static final String TRACK_ID_PREFIX = " ";

    /** What a play without a title has in the title's place. */
    public static String titleOf(String trackId) {
        return TRACK_ID_PREFIX + trackId;
    }

    public static boolean isTrackId(String title) {
        return title.startsWith(TRACK_ID_PREFIX);
    }

    @Override
    public List<Object> parts() {
        return List.of(timestamp, title, performer, albumTitle, albumYear, number);
    }
}
