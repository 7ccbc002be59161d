package playlog.importer.layout;

import static java.time.ZoneOffset.UTC;

import java.util.List;
import java.util.regex.Pattern;
import playlog.format.InvalidEventException;
import playlog.importer.parse.Row;

/** Last.fm's CSV without a header: artist, album, track and the minute in UTC. */
public final class LastFmHeaderless implements Layout {
    public static final List<String> COLUMNS = List.of("artist", "album", "track", "date");

    /** With any other spelling of the date, nothing would say that the columns are in Last.fm's order. */
    private static final Pattern DATE = Pattern.compile("\\d{1,2} \\p{Alpha}{3} \\d{4},? \\d\\d:\\d\\d");

    @Override
    public String name() {
        return "Last.fm CSV";
    }

    @Override
    public boolean recognises(Row row) {
        return DATE.matcher(row.text("date")).matches();
    }

    @Override
    public void fill(Row row, EventBuilder builder) throws InvalidEventException {
        builder.user().began("date", UTC).track("track", "artist", "album");
    }
}
