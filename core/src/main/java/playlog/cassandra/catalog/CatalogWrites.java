package playlog.cassandra.catalog;

import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import java.util.ArrayList;
import java.util.List;
import playlog.cassandra.KeyspaceSession;
import playlog.cassandra.Mutation;
import playlog.model.Album;
import playlog.model.AlbumKey;
import playlog.model.CatalogDelete;
import playlog.model.CatalogEvent;
import playlog.model.CatalogKey;
import playlog.model.CatalogName;
import playlog.model.Performer;
import playlog.model.PerformerKey;
import playlog.model.Track;
import playlog.model.TrackKey;

/**
 * The statements that keep the catalog's tables in step. Each kind of entry has its own table, keyed by its identity, and
 * copies in other tables, whose keys can change. An absent value is written as null, since an entry replaces the last
 * one whole.
 */
public final class CatalogWrites {
    private final PreparedStatement insertPerformer;
    private final PreparedStatement insertAlbum;
    private final PreparedStatement insertAlbumByPerformer;
    private final PreparedStatement insertAlbumByGenre;
    private final PreparedStatement setGenreOfTracks;
    private final PreparedStatement insertTrack;
    private final PreparedStatement insertTrackByTitle;
    private final PreparedStatement deletePerformer;
    private final PreparedStatement deleteAlbum;
    private final PreparedStatement deleteTrack;
    private final PreparedStatement deleteAlbumByPerformer;
    private final PreparedStatement deleteAlbumByGenre;
    private final PreparedStatement deleteTrackByTitle;

    public CatalogWrites(KeyspaceSession database) {
        insertPerformer = insert(database, "performers", "name", "type", "country", "born", "died", "founded");
        insertAlbum = insert(database, "albums_by_title", "title", "year", "performer", "genre", "performers");
        insertAlbumByPerformer =
                insert(database, "albums_by_performer", "title", "year", "performer", "genre", "performers");
        insertAlbumByGenre = insert(database, "albums_by_genre", "title", "year", "performer", "genre", "performers");
        setGenreOfTracks = insert(database, "tracks_by_album", "album_title", "album_year", "genre");
        insertTrack = insert(database, "tracks_by_album", "album_title", "album_year", "number", "title", "length");
        insertTrackByTitle =
                insert(database, "tracks_by_title", "album_title", "album_year", "number", "title", "length");
        deletePerformer = delete(database, "performers", "name");
        deleteAlbum = delete(database, "albums_by_title", "title", "year");
        deleteTrack = delete(database, "tracks_by_album", "album_title", "album_year", "number");
        deleteAlbumByPerformer = delete(database, "albums_by_performer", "performer", "year", "title");
        deleteAlbumByGenre = delete(database, "albums_by_genre", "genre", "year", "title");
        deleteTrackByTitle = delete(database, "tracks_by_title", "title", "album_year", "album_title", "number");
    }

    /** Writes the entry to its own table, or deletes it there. */
    public Mutation original(CatalogEvent entry, long writeTime) {
        return switch (entry) {
            case Album album -> album(insertAlbum, album, album.performer(), writeTime);
            case Track track -> track(insertTrack, track, writeTime);
            case Performer performer ->
                Mutation.of(insertPerformer.bind(
                        performer.name(),
                        performer.kind(),
                        performer.country(),
                        performer.born(),
                        performer.died(),
                        performer.founded(),
                        writeTime));
            case CatalogDelete(PerformerKey(String name)) -> Mutation.of(deletePerformer.bind(writeTime, name));
            case CatalogDelete(AlbumKey(String title, int year)) ->
                Mutation.of(deleteAlbum.bind(writeTime, title, year));
            case CatalogDelete(TrackKey(AlbumKey album, int number)) ->
                Mutation.of(deleteTrack.bind(writeTime, album.title(), album.year(), number));
        };
    }

    /** Writes the entry to every other table that holds its data. */
    public List<Mutation> copies(CatalogEvent entry, long writeTime) {
        List<Mutation> copies = new ArrayList<>();
        if (entry instanceof Album album) {
            copies.add(Mutation.of(setGenreOfTracks.bind(album.title(), album.year(), album.genre(), writeTime)));
            album.performers()
                    .forEach(performer -> copies.add(album(insertAlbumByPerformer, album, performer, writeTime)));
            if (album.genre() != null) {
                copies.add(album(insertAlbumByGenre, album, album.performer(), writeTime));
            }
        } else if (entry instanceof Track track) {
            copies.add(track(insertTrackByTitle, track, writeTime));
        } else if (entry instanceof CatalogDelete(AlbumKey(String title, int year))) {
            copies.add(Mutation.of(setGenreOfTracks.bind(title, year, null, writeTime)));
        }
        return copies;
    }

    /** Deletes the copy that lists the entry under a performer, a genre or a track's title. */
    public Mutation deleteCopy(CatalogKey key, CatalogName under, long writeTime) {
        return Mutation.of(
                switch (key) {
                    case AlbumKey(String title, int year) ->
                        (under.type() == CatalogName.Type.GENRE ? deleteAlbumByGenre : deleteAlbumByPerformer)
                                .bind(writeTime, under.name(), year, title);
                    case TrackKey(AlbumKey album, int number) ->
                        deleteTrackByTitle.bind(writeTime, under.name(), album.year(), album.title(), number);
                    case PerformerKey _ -> throw new IllegalArgumentException("A performer has no copies");
                });
    }

    private static Mutation album(PreparedStatement insert, Album album, String performer, long writeTime) {
        return Mutation.of(insert.bind(
                album.title(), album.year(), performer, album.genre(), AlbumRows.several(album), writeTime));
    }

    private static Mutation track(PreparedStatement insert, Track track, long writeTime) {
        return Mutation.of(insert.bind(
                track.albumTitle(), track.albumYear(), track.number(), track.title(), track.length(), writeTime));
    }

    private static PreparedStatement insert(KeyspaceSession database, String table, String... columns) {
        return database.prepare("INSERT INTO $keyspace.%s (%s) VALUES (?%s) USING TIMESTAMP ?"
                .formatted(table, String.join(", ", columns), ", ?".repeat(columns.length - 1)));
    }

    private static PreparedStatement delete(KeyspaceSession database, String table, String... key) {
        return database.prepare("DELETE FROM $keyspace.%s USING TIMESTAMP ? WHERE %s = ?"
                .formatted(table, String.join(" = ? AND ", key)));
    }
}
