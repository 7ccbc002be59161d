package playlog.importer.layout;

import static java.time.ZoneOffset.UTC;

import java.util.Locale;
import java.util.stream.Stream;
import playlog.format.InvalidEventException;
import playlog.importer.parse.Row;

/** The JSON files of Last.fm's data archive. Its scrobbles.tsv is an ordinary CSV of plays. */
final class LastFmArchive implements Layout {
    private static final String TIME = "timestamp.unixtimestamp";

    private final String fileName;

    LastFmArchive(String path) {
        fileName = path.substring(path.lastIndexOf('/') + 1).toLowerCase(Locale.ROOT);
    }

    /**
     * The archive's other lists have nearly the same keys as its scrobbles. Only the TSV of scrobbles has an
     * application column and loved tracks have no album, but the JSON of skipped tracks differs only in its file name.
     */
    boolean listsOtherThanScrobbles(Row row) {
        boolean isFromArchive = recognises(row) || row.has("isotime", "unixtime", "uncorrectedtrackname");
        if (!isFromArchive || fileName.contains("scrobbles")) {
            return false;
        }
        return Stream.of("loved", "banned", "skipped").anyMatch(fileName::contains)
                || !(row.has("application") || row.has("album.name"));
    }

    @Override
    public String name() {
        return "Last.fm archive";
    }

    @Override
    public boolean recognises(Row row) {
        return row.has(TIME, "track.name");
    }

    @Override
    public void fill(Row row, EventBuilder builder) throws InvalidEventException {
        builder.user()
                .began(TIME, UTC)
                .track("track.name", "track.artist.name", "album.name")
                .musicBrainzIds("track.mbid", "track.artist.mbid", "album.mbid");
    }
}
