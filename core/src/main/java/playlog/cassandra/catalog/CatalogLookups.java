package playlog.cassandra.catalog;

import static java.util.Objects.requireNonNull;

import com.datastax.oss.driver.api.core.cql.BoundStatement;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.cql.Row;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import playlog.cassandra.KeyspaceSession;
import playlog.model.Album;
import playlog.model.AlbumKey;
import playlog.model.CatalogEvent;
import playlog.model.Track;

/** The reads that find which stored albums and tracks some new ones replace. */
public final class CatalogLookups {
    private final PreparedStatement selectAlbum;
    private final PreparedStatement selectTracks;

    /** An entry as its own table holds it. */
    public record Stored(CatalogEvent entry, long writeTime) {}

    /** A statement, and the meaning of each row it returns. */
    public record Lookup(BoundStatement statement, Function<Row, Stored> decoder) {}

    public CatalogLookups(KeyspaceSession database) {
        selectAlbum = database.prepare(
                "SELECT performer, genre, WRITETIME(performer) FROM $keyspace.albums_by_title WHERE title = ? AND year = ?");
        selectTracks = database.prepare("""
                SELECT number, title, WRITETIME(title), length FROM $keyspace.tracks_by_album
                WHERE album_title = ? AND album_year = ? AND number >= ? AND number <= ?""");
    }

    /** One lookup for each album, and one for each run of tracks with consecutive numbers. A performer has no copies to find. */
    public List<Lookup> lookups(Collection<CatalogEvent> entries) {
        List<Lookup> lookups = new ArrayList<>();
        Map<AlbumKey, List<Track>> tracksByAlbum = new HashMap<>();
        for (CatalogEvent entry : entries) {
            if (entry instanceof Album album) {
                lookups.add(album(album.title(), album.year()));
            } else if (entry instanceof Track track) {
                tracksByAlbum
                        .computeIfAbsent(track.key().album(), _ -> new ArrayList<>())
                        .add(track);
            }
        }
        tracksByAlbum.values().forEach(tracks -> lookups.addAll(tracks(tracks)));
        return lookups;
    }

    private Lookup album(String title, int year) {
        return new Lookup(
                selectAlbum.bind(title, year),
                row -> new Stored(
                        new Album(title, year, requireNonNull(row.getString(0)), row.getString(1)), row.getLong(2)));
    }

    /** Guardrails limit the values of an IN, so this reads ranges. */
    private List<Lookup> tracks(List<Track> ofOneAlbum) {
        Track any = ofOneAlbum.getFirst();
        int[] numbers = ofOneAlbum.stream().mapToInt(Track::number).sorted().toArray();
        List<Lookup> lookups = new ArrayList<>();
        int first = 0;
        for (int next = 1; next <= numbers.length; next++) {
            if (next == numbers.length || numbers[next] - numbers[next - 1] > 1) {
                lookups.add(tracks(any.albumTitle(), any.albumYear(), numbers[first], numbers[next - 1]));
                first = next;
            }
        }
        return lookups;
    }

    private Lookup tracks(String albumTitle, int albumYear, int first, int last) {
        return new Lookup(
                selectTracks.bind(albumTitle, albumYear, first, last).setPageSize(last - first + 1),
                row -> new Stored(
                        new Track(
                                albumTitle,
                                albumYear,
                                row.getInt(0),
                                requireNonNull(row.getString(1)),
                                row.get(3, Integer.class)),
                        row.getLong(2)));
    }
}
