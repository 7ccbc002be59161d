package playlog.importer.layout;

import static java.time.ZoneOffset.UTC;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import playlog.format.Field;
import playlog.format.InvalidEventException;
import playlog.importer.parse.Row;

/** The .scrobbler.log of Rockbox and other portable players. Its line of column names is optional. */
public final class ScrobblerLog implements Layout {
    public static final List<String> COLUMNS = List.of(
            "#ARTIST", "#ALBUM", "#TITLE", "#TRACKNUM", "#LENGTH", "#RATING", "#TIMESTAMP", "#MUSICBRAINZ_TRACKID");

    private static final Pattern FIRST_LINE = Pattern.compile("(?i)\\h*+\"?#AUDIOSCROBBLER/");
    private static final String LISTENED = "L";
    private static final String SKIPPED = "S";
    private static final String NO_ARTIST = "<UNTAGGED>";
    private static final String DAMAGED = "# FAILED - ";

    private boolean isUtc;

    public static boolean startsWith(String line) {
        return FIRST_LINE.matcher(line).lookingAt();
    }

    public static boolean isRated(Row row) {
        String rating = row.text("rating");
        return rating.equalsIgnoreCase(LISTENED) || rating.equalsIgnoreCase(SKIPPED);
    }

    @Override
    public String name() {
        return "Rockbox log";
    }

    @Override
    public boolean recognises(Row row) {
        return row.has("artist", "title", "tracknum", "rating", "timestamp", "musicbrainztrackid");
    }

    /** An artist's name may start with # too, but has more cells beside it. Joined logs each state their zone. */
    @Override
    public boolean readComment(List<String> cells) {
        if (cells.size() > 1 || !cells.getFirst().startsWith("#")) {
            return false;
        }
        String comment = cells.getFirst().strip().toUpperCase(Locale.ROOT);
        if (comment.startsWith("#TZ/")) {
            isUtc = comment.equals("#TZ/UTC");
        }
        return true;
    }

    @Override
    public void fill(Row row, EventBuilder builder) throws InvalidEventException, SkippedRowException {
        if (row.text("artist").startsWith(DAMAGED)) {
            throw new InvalidEventException("row", "was marked as damaged by the player");
        }
        if (!isRated(row)) {
            throw new InvalidEventException("rating", "must be L or S");
        }
        if (builder.read(Field.TYPE, "rating").equalsIgnoreCase(SKIPPED)) {
            throw new SkippedRowException("rated S, so not listened to");
        }
        builder.user()
                .track("title", "artist", "album")
                .number("tracknum")
                .lengthInSeconds("length")
                .trackId("musicbrainztrackid");
        if (row.text("artist").equals(NO_ARTIST)) {
            builder.set(Field.PERFORMER, null);
        }
        if (isUtc) {
            builder.began("timestamp", UTC);
        } else {
            builder.beganByWallClock("timestamp");
        }
    }
}
