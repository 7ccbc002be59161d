package playlog.importer.layout;

import static java.time.ZoneOffset.UTC;

import java.time.Instant;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import playlog.format.Field;
import playlog.format.InvalidEventException;
import playlog.importer.parse.Row;
import playlog.model.Play;

/** Spotify's extended streaming history: Streaming_History_Audio_*.json and the older endsong_*.json. */
final class SpotifyExtended implements Layout {
    // People shorten the names when they turn the history into CSV.
    private static final List<String> TRACK = List.of("mastermetadatatrackname", "trackname", "track");
    private static final List<String> ARTIST = List.of("mastermetadataalbumartistname", "artistname", "artist");
    private static final List<String> ALBUM = List.of("mastermetadataalbumalbumname", "albumname", "album");

    private static final String OFFLINE_START = "offlinetimestamp";
    private static final Pattern UNKNOWN = Pattern.compile("(0(\\.0)?)?");

    @Override
    public String name() {
        return "Spotify extended history";
    }

    @Override
    public boolean recognises(Row row) {
        return row.has("ts", "msplayed") && !row.firstOf(TRACK).isEmpty();
    }

    @Override
    public void fill(Row row, EventBuilder builder) throws InvalidEventException, SkippedRowException {
        String track = row.firstOf(TRACK);
        String artist = row.firstOf(ARTIST);
        SpotifyAccount.requireMusic(builder, track, artist);
        builder.user()
                .track(track, artist, row.firstOf(ALBUM))
                .trackId("spotifytrackuri")
                .attribute("platform", "platform")
                .flag("private_session", "incognitomode");
        Instant start = builder.isTrue(Field.TIMESTAMP, "offline") ? offlineStart(builder) : null;
        if (start == null) {
            builder.ended("ts", "msplayed");
        } else {
            builder.beganAt(start).playedMillis("msplayed");
        }
    }

    /** For an offline play, ts is when the device next reached Spotify. The start is by the device's own clock. */
    private static @Nullable Instant offlineStart(EventBuilder builder) throws InvalidEventException {
        if (UNKNOWN.matcher(builder.read(Field.TIMESTAMP, OFFLINE_START)).matches()) {
            return null;
        }
        Instant latest = builder.time("ts", UTC).plus(Play.CLOCK_ALLOWANCE);
        Instant start;
        try {
            start = builder.time(OFFLINE_START, UTC);
        } catch (InvalidEventException unreadable) {
            start = Instant.MIN;
        }
        if (start.isBefore(Play.EARLIEST) || start.isAfter(latest)) {
            builder.recordDrop("offline_timestamp: is no time between 2000 and ts, so ts stands for the play's end");
            return null;
        }
        return start;
    }
}
