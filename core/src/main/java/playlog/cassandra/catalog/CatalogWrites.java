package playlog.cassandra.catalog;

import com.datastax.oss.driver.api.core.cql.BoundStatement;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import java.util.ArrayList;
import java.util.List;
import playlog.cassandra.KeyspaceSession;
import playlog.cassandra.Mutation;
import playlog.model.Album;
import playlog.model.CatalogEvent;
import playlog.model.Performer;
import playlog.model.Track;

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
    private final PreparedStatement deleteAlbumByPerformer;
    private final PreparedStatement deleteAlbumByGenre;
    private final PreparedStatement deleteTrackByTitle;

    public CatalogWrites(KeyspaceSession database) {
        insertPerformer = insert(database, "performers", "name", "type", "country", "born", "died", "founded");
        insertAlbum = insert(database, "albums_by_title", "title", "year", "performer", "genre");
        insertAlbumByPerformer = insert(database, "albums_by_performer", "title", "year", "performer", "genre");
        insertAlbumByGenre = insert(database, "albums_by_genre", "title", "year", "performer", "genre");
        setGenreOfTracks = insert(database, "tracks_by_album", "album_title", "album_year", "genre");
        insertTrack = insert(database, "tracks_by_album", "album_title", "album_year", "number", "title", "length");
        insertTrackByTitle =
                insert(database, "tracks_by_title", "album_title", "album_year", "number", "title", "length");
        deleteAlbumByPerformer = delete(database, "albums_by_performer", "performer", "year", "title");
        deleteAlbumByGenre = delete(database, "albums_by_genre", "genre", "year", "title");
        deleteTrackByTitle = delete(database, "tracks_by_title", "title", "album_year", "album_title", "number");
    }

    /** Writes the entry to its own table. */
    public Mutation original(CatalogEvent entry, long writeTime) {
        return switch (entry) {
            case Album album -> album(insertAlbum, album, writeTime);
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
        };
    }

    /** Writes the entry to every other table that holds its data. */
    public List<Mutation> copies(CatalogEvent entry, long writeTime) {
        List<Mutation> copies = new ArrayList<>();
        if (entry instanceof Album album) {
            copies.add(Mutation.of(setGenreOfTracks.bind(album.title(), album.year(), album.genre(), writeTime)));
            copies.add(album(insertAlbumByPerformer, album, writeTime));
            if (album.genre() != null) {
                copies.add(album(insertAlbumByGenre, album, writeTime));
            }
        } else if (entry instanceof Track track) {
            copies.add(track(insertTrackByTitle, track, writeTime));
        }
        return copies;
    }

    /** Deletes the copies of an earlier entry that those of its successor do not overwrite. */
    public List<Mutation> staleCopies(CatalogEvent earlier, CatalogEvent successor, long writeTime) {
        List<BoundStatement> deletes = new ArrayList<>();
        if (earlier instanceof Album old && successor instanceof Album album) {
            if (!old.performer().equals(album.performer())) {
                deletes.add(deleteAlbumByPerformer.bind(writeTime, old.performer(), old.year(), old.title()));
            }
            if (old.genre() != null && !old.genre().equals(album.genre())) {
                deletes.add(deleteAlbumByGenre.bind(writeTime, old.genre(), old.year(), old.title()));
            }
        } else if (earlier instanceof Track old
                && successor instanceof Track track
                && !old.title().equals(track.title())) {
            deletes.add(
                    deleteTrackByTitle.bind(writeTime, old.title(), old.albumYear(), old.albumTitle(), old.number()));
        }
        return deletes.stream().map(Mutation::of).toList();
    }

    private static Mutation album(PreparedStatement insert, Album album, long writeTime) {
        return Mutation.of(insert.bind(album.title(), album.year(), album.performer(), album.genre(), writeTime));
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
