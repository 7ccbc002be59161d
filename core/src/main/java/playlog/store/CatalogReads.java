package playlog.store;

import static playlog.store.Select.keyInt;
import static playlog.store.Select.optionalInt;
import static playlog.store.Select.text;

import com.datastax.oss.driver.api.core.cql.Row;
import java.util.List;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;
import playlog.event.Album;
import playlog.event.Performer;
import playlog.event.Track;
import playlog.store.ResumableSelect.Column;

/** Q1 to Q7. A list holds the first {@code count} items after the position, or from the start without one. */
public final class CatalogReads {
    private static final String ALBUMS = "SELECT title, year, performer, genre FROM $keyspace.";
    private static final String TRACKS = "SELECT album_title, album_year, number, title, length";

    private final Select performer;
    private final ResumableSelect<Album> albumsByPerformer;
    private final ResumableSelect<Album> albumsByTitle;
    private final ResumableSelect<Album> albumsByTitleAndYear;
    private final ResumableSelect<Album> albumsByGenre;
    private final ResumableSelect<ListedTrack> tracksByTitle;
    private final ResumableSelect<ListedTrack> tracksByAlbum;

    public CatalogReads(Database database) {
        Column year = new Column("year", "<", Position::albumYear);
        Column title = new Column("title", ">", Position::albumTitle);
        Column number = new Column("number", ">", Position::number);
        performer = new Select(
                database, "SELECT name, type, country, born, died, founded FROM $keyspace.performers WHERE name = ?");
        albumsByPerformer = albums(database, "albums_by_performer WHERE performer = ?", year, title);
        albumsByTitle = albums(database, "albums_by_title WHERE title = ?", year);
        albumsByTitleAndYear = albums(database, "albums_by_title WHERE title = ? AND year = ?");
        albumsByGenre = albums(database, "albums_by_genre WHERE genre = ?", year, title);
        tracksByTitle = new ResumableSelect<>(
                database,
                TRACKS + " FROM $keyspace.tracks_by_title WHERE title = ?",
                row -> new ListedTrack(track(row), null),
                new Column("album_year", "<", Position::albumYear),
                new Column("album_title", ">", Position::albumTitle),
                number);
        tracksByAlbum = new ResumableSelect<>(
                database,
                TRACKS + ", genre FROM $keyspace.tracks_by_album WHERE album_title = ? AND album_year = ?",
                // An album without tracks comes back as one row that holds only its genre.
                row -> row.isNull(2) ? null : new ListedTrack(track(row), row.getString(5)),
                number);
    }

    /** The performer, or an empty list. */
    public CompletionStage<List<Performer>> performer(String name) {
        return performer.list(
                row -> new Performer(
                        text(row, 0),
                        row.getString(1),
                        row.getString(2),
                        optionalInt(row, 3),
                        optionalInt(row, 4),
                        optionalInt(row, 5)),
                name);
    }

    public CompletionStage<List<Album>> albumsByPerformer(String name, @Nullable Position after, int count) {
        return albumsByPerformer.read(List.of(name), after, count);
    }

    public CompletionStage<List<Album>> albumsByTitle(String title, @Nullable Position after, int count) {
        return albumsByTitle.read(List.of(title), after, count);
    }

    public CompletionStage<List<Album>> albumsByTitle(String title, int year, @Nullable Position after, int count) {
        return albumsByTitleAndYear.read(List.of(title, year), after, count);
    }

    public CompletionStage<List<Album>> albumsByGenre(String genre, @Nullable Position after, int count) {
        return albumsByGenre.read(List.of(genre), after, count);
    }

    public CompletionStage<List<ListedTrack>> tracksByTitle(String title, @Nullable Position after, int count) {
        return tracksByTitle.read(List.of(title), after, count);
    }

    public CompletionStage<List<ListedTrack>> tracksByAlbum(
            String title, int year, @Nullable Position after, int count) {
        return tracksByAlbum.read(List.of(title, year), after, count);
    }

    private static ResumableSelect<Album> albums(Database database, String partition, Column... order) {
        return new ResumableSelect<>(
                database,
                ALBUMS + partition,
                row -> new Album(text(row, 0), keyInt(row, 1), text(row, 2), row.getString(3)),
                order);
    }

    private static Track track(Row row) {
        return new Track(text(row, 0), keyInt(row, 1), keyInt(row, 2), text(row, 3), optionalInt(row, 4));
    }
}
