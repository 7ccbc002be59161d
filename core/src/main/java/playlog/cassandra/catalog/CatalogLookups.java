package playlog.cassandra.catalog;

import static playlog.cassandra.select.PreparedSelect.keyInt;
import static playlog.cassandra.select.PreparedSelect.optionalInt;
import static playlog.cassandra.select.PreparedSelect.text;

import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import com.google.common.collect.TreeRangeSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import playlog.cassandra.Requests;
import playlog.model.AlbumKey;
import playlog.model.CatalogKey;
import playlog.model.Track;
import playlog.model.TrackKey;
import reactor.core.publisher.Flux;

/** The reads that find which stored albums and tracks some new ones replace. */
public final class CatalogLookups {
    private static final int READS_AT_ONCE = 256;

    private final Requests requests;
    private final PreparedStatement selectAlbum;
    private final PreparedStatement selectTracks;

    public CatalogLookups(Requests requests) {
        this.requests = requests;
        selectAlbum = requests.database()
                .prepare("SELECT " + AlbumRows.COLUMNS
                        + ", WRITETIME(performer) FROM $keyspace.albums_by_title WHERE title = ? AND year = ?");
        selectTracks = requests.database().prepare("""
                SELECT number, title, WRITETIME(title), length FROM $keyspace.tracks_by_album
                WHERE album_title = ? AND album_year = ? AND number >= ? AND number <= ?""");
    }

    /** The entries as their own tables hold them. A performer has no copies to find, and is not read. */
    public Flux<CatalogVersion> stored(Set<CatalogKey> keys) {
        List<Flux<CatalogVersion>> reads = new ArrayList<>();
        Map<AlbumKey, RangeSet<Long>> numbers = new HashMap<>();
        for (CatalogKey key : keys) {
            if (key instanceof AlbumKey album) {
                reads.add(album(album));
            } else if (key instanceof TrackKey(AlbumKey album, int number)) {
                numbers.computeIfAbsent(album, _ -> TreeRangeSet.create())
                        .add(Range.closedOpen((long) number, number + 1L));
            }
        }
        // Guardrails limit the values of an IN, so each run of consecutive numbers is a read.
        numbers.forEach((album, runs) -> runs.asRanges()
                .forEach(run ->
                        reads.add(tracks(album, run.lowerEndpoint().intValue(), (int) (run.upperEndpoint() - 1)))));
        return Flux.merge(Flux.fromIterable(reads), READS_AT_ONCE);
    }

    private Flux<CatalogVersion> album(AlbumKey album) {
        return requests.read(selectAlbum.bind(album.title(), album.year()))
                .map(row -> new CatalogVersion(AlbumRows.album(row), row.getLong(5)));
    }

    private Flux<CatalogVersion> tracks(AlbumKey album, int first, int last) {
        // A page that comes back full is followed by a request for the next.
        return requests.read(selectTracks
                        .bind(album.title(), album.year(), first, last)
                        .setPageSize(last - first + 2))
                .map(row -> new CatalogVersion(
                        new Track(album.title(), album.year(), keyInt(row, 0), text(row, 1), optionalInt(row, 3)),
                        row.getLong(2)));
    }
}
