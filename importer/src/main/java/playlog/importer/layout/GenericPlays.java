package playlog.importer.layout;

import static java.time.ZoneOffset.UTC;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import playlog.format.Field;
import playlog.format.InvalidEventException;
import playlog.importer.parse.NumberNormalizer;
import playlog.importer.parse.Row;

/** Any rows that name a time, an artist and a track. Last.fm's CSV with uts and lastfmstats' are two of them. */
final class GenericPlays implements Layout {
    // Each list is in order of preference.
    private static final List<String> TIME = Stream.of(
                    "uts",
                    "timestamp",
                    "playedat",
                    "listenedat",
                    "scrobbledat",
                    "startedat",
                    "starttime",
                    "datetime",
                    "dateplayed",
                    "playdate",
                    "scrobbletime",
                    "unixtime",
                    "epoch",
                    "ts",
                    "date",
                    "time")
            .flatMap(key -> Stream.of(key + "utc", "utc" + key, key))
            .toList();
    private static final List<String> CLOCK = List.of("timeutc", "utctime", "time", "playtime", "timeplayed");
    private static final List<String> ARTIST = List.of("artist", "artistname", "performer", "artists", "artistnames");
    private static final List<String> TITLE =
            List.of("tracktitle", "trackname", "songtitle", "songname", "song", "title", "track", "name");
    private static final List<String> ALBUM = List.of("albumtitle", "albumname", "album", "releasename", "release");

    /** A bare "year" is as often the play's as the album's. */
    private static final List<String> YEAR = List.of("albumyear", "releaseyear");

    private static final List<String> NUMBER = List.of("tracknumber", "trackno", "number");
    private static final List<String> SECONDS =
            List.of("length", "lengths", "lengthseconds", "durationseconds", "durations", "duration");
    private static final List<String> MILLIS = List.of("durationms", "lengthms");
    private static final List<String> PLAYED = List.of("playedms", "msplayed");
    private static final List<String> TRACK_ID = List.of("trackid", "trackuri", "spotifytrackuri", "trackmbid");
    private static final List<String> USER = List.of("userid", "user", "username");
    private static final List<String> TYPE = List.of("type", "eventtype", "event", "action");

    private static final Set<String> REMOVALS = Set.of("delete", "erase");
    private static final Set<String> RATINGS =
            Set.of("love", "loved", "unlove", "like", "liked", "unlike", "dislike", "ban", "banned");
    private static final Pattern TIME_OF_DAY = Pattern.compile("\\d{1,2}:.*");

    private final String name;

    GenericPlays(String name) {
        this.name = name;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public boolean recognises(Row row) {
        return missingColumns(row).isEmpty();
    }

    static boolean hasTime(Row header) {
        return !header.firstOf(TIME).isEmpty();
    }

    @Override
    public List<String> missingColumns(Row header) {
        List<String> missing = new ArrayList<>();
        if (!hasTime(header)) {
            missing.add("time");
        }
        if (header.firstOf(ARTIST).isEmpty()) {
            missing.add("artist");
        }
        if (header.firstOf(TITLE).isEmpty()) {
            missing.add("track");
        }
        return missing;
    }

    @Override
    public void fill(Row row, EventBuilder builder) throws InvalidEventException, SkippedRowException {
        for (String key : TYPE) {
            String type = builder.read(Field.TYPE, key).toLowerCase(Locale.ROOT);
            if (REMOVALS.contains(type)) {
                throw new InvalidEventException(Field.TYPE, "a delete or erase needs an event file");
            }
            if (RATINGS.contains(type)) {
                throw new SkippedRowException("a like or dislike");
            }
        }
        began(row, builder);
        builder.user(row.firstOf(USER))
                .track(row.firstOf(TITLE), row.firstOf(ARTIST), row.firstOf(ALBUM))
                .year(Field.ALBUM_YEAR, row.firstOf(YEAR))
                .number(row.firstOf(NUMBER))
                .playedMillis(row.firstOf(PLAYED))
                .musicBrainzIds(row.firstOf(TRACK_ID), "artistmbid", "albummbid");
        String millis = row.firstOf(MILLIS);
        if (row.text(millis).isEmpty()) {
            builder.lengthInSeconds(row.firstOf(SECONDS), "; name the column duration_ms if it is");
        } else {
            builder.lengthInMillis(millis);
        }
    }

    /** The date and the time of day may have a column each. */
    private static void began(Row row, EventBuilder builder) throws InvalidEventException {
        String column = row.firstOf(TIME);
        String time = builder.read(Field.TIMESTAMP, column);
        if (column.contains("date") && time.indexOf(':') < 0 && !NumberNormalizer.isDigits(time)) {
            String clock = builder.read(Field.TIMESTAMP, row.firstOf(CLOCK));
            if (!clock.isEmpty()) {
                time = TIME_OF_DAY.matcher(clock).matches() ? time + " " + clock : clock;
                column += row.firstOf(CLOCK);
            }
        }
        builder.beganAt(time, column.contains("utc") ? UTC : null);
    }
}
