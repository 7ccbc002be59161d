package playlog.imports;

import static java.time.ZoneOffset.UTC;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import playlog.event.Field;
import playlog.event.InvalidEventException;

/** Any CSV whose header names a time, an artist and a track. Last.fm's with uts and lastfmstats' are two of them. */
final class PlaysCsv implements Layout {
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
    private static final List<String> USER = List.of("userid", "user", "username");

    private static final Pattern TIME_OF_DAY = Pattern.compile("\\d{1,2}:.*");
    private static final Pattern TOO_MANY_SECONDS = Pattern.compile("\\d{5,}(\\.\\d+)?");

    @Override
    public String name() {
        return "CSV of plays";
    }

    @Override
    public boolean recognises(Row row) {
        return missing(row).isEmpty();
    }

    static boolean hasTime(Row header) {
        return !header.firstOf(TIME).isEmpty();
    }

    /** What a header lacks to be one of these. */
    static List<String> missing(Row header) {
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
    public void fill(Row row, Draft draft) throws InvalidEventException {
        if (row.text("type").equalsIgnoreCase("delete") || row.text("type").equalsIgnoreCase("erase")) {
            throw new InvalidEventException(Field.TYPE, "a delete or erase needs an event file");
        }
        began(row, draft);
        draft.listener(row.text(USER))
                .track(row.text(TITLE), row.text(ARTIST), row.text(ALBUM))
                .year(Field.ALBUM_YEAR, row.text(YEAR))
                .set(Field.NUMBER, Numbers.trackNumber(row.text(NUMBER)))
                .set(Field.PLAYED_MS, Numbers.whole(row.text(PLAYED)));
        String seconds = Numbers.seconds(row.text(SECONDS));
        if (!row.text(MILLIS).isEmpty()) {
            draft.set(Field.LENGTH, Numbers.secondsOfMillis(row.text(MILLIS)));
        } else if (TOO_MANY_SECONDS.matcher(seconds).matches()) {
            draft.lose("length: looks like milliseconds; name the column duration_ms if it is");
        } else {
            draft.set(Field.LENGTH, seconds);
        }
    }

    /** The date and the time of day may have a column each. */
    private static void began(Row row, Draft draft) throws InvalidEventException {
        String column = row.firstOf(TIME);
        String time = row.text(TIME);
        if (column.contains("date") && time.indexOf(':') < 0 && !Numbers.isDigits(time)) {
            String clock = row.text(CLOCK);
            if (!clock.isEmpty()) {
                time = TIME_OF_DAY.matcher(clock).matches() ? time + " " + clock : clock;
                column += row.firstOf(CLOCK);
            }
        }
        draft.began(time, column.contains("utc") ? UTC : null);
    }
}
