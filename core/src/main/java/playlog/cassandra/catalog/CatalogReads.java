package playlog.cassandra.catalog;

import static java.util.concurrent.CompletableFuture.completedStage;
import static playlog.cassandra.select.ClusteringColumn.ascending;
import static playlog.cassandra.select.ClusteringColumn.descending;
import static playlog.cassandra.select.NumberRange.INTS;
import static playlog.cassandra.select.PreparedSelect.keyInt;
import static playlog.cassandra.select.PreparedSelect.optionalInt;
import static playlog.cassandra.select.PreparedSelect.text;

import com.datastax.oss.driver.api.core.cql.Row;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import playlog.cassandra.KeyspaceSession;
import playlog.cassandra.select.ClusteringColumn;
import playlog.cassandra.select.KeysetSelect;
import playlog.cassandra.select.PageKey;
import playlog.cassandra.select.PreparedSelect;
import playlog.cassandra.select.RefusedReads;
import playlog.cassandra.select.TextRange;
import playlog.cassandra.select.TooManyTombstonesException;
import playlog.model.Album;
import playlog.model.CatalogName;
import playlog.model.Performer;
import playlog.model.PlayKey;
import playlog.model.Track;

/**
 * Q1 to Q7. A list holds the first {@code count} items after the position, or from the start without one. Past too many
 * tombstones it is read in slices for as long as {@code maySlice} holds, and else is a {@link TooManyTombstonesException}.
 */
public final class CatalogReads {
    private static final String ALBUMS = "SELECT " + AlbumRows.COLUMNS + " FROM $keyspace.";
    private static final String TRACKS = "SELECT album_title, album_year, number, title, length";

    private final RefusedReads refused = new RefusedReads();
    private final PreparedSelect performer;
    private final KeysetSelect<Album> albumsByPerformer;
    private final KeysetSelect<Album> albumsByTitle;
    private final PreparedSelect albumByTitleAndYear;
    private final KeysetSelect<Album> albumsByGenre;
    private final KeysetSelect<TrackWithGenre> tracksByTitle;
    private final KeysetSelect<TrackWithGenre> tracksByAlbum;

    public CatalogReads(KeyspaceSession database) {
        ClusteringColumn year = descending("year", INTS, PlayKey::albumYear);
        ClusteringColumn title = ascending("title", TextRange.ALL, PlayKey::albumTitle);
        ClusteringColumn number = ascending("number", INTS, PlayKey::number);
        performer = new PreparedSelect(
                database, "SELECT name, type, country, born, died, founded FROM $keyspace.performers WHERE name = ?");
        albumsByPerformer = albums(database, "albums_by_performer WHERE performer = ?", year, title);
        albumsByTitle = albums(database, "albums_by_title WHERE title = ?", year);
        albumByTitleAndYear = new PreparedSelect(database, ALBUMS + "albums_by_title WHERE title = ? AND year = ?");
        albumsByGenre = albums(database, "albums_by_genre WHERE genre = ?", year, title);
        tracksByTitle = new KeysetSelect<>(
                database,
                refused,
                TRACKS + " FROM $keyspace.tracks_by_title WHERE title = ?",
                row -> new TrackWithGenre(track(row), null),
                List.of(
                        descending("album_year", INTS, PlayKey::albumYear),
                        ascending("album_title", TextRange.ALL, PlayKey::albumTitle),
                        number));
        tracksByAlbum = new KeysetSelect<>(
                database,
                refused,
                TRACKS + ", genre FROM $keyspace.tracks_by_album WHERE album_title = ? AND album_year = ?",
                row -> new TrackWithGenre(track(row), row.getString(5)),
                List.of(number));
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

    public CompletionStage<List<Album>> albumsByPerformer(
            String name, @Nullable PageKey after, int count, BooleanSupplier maySlice) {
        return albumsByPerformer.read(List.of(name), after, count, maySlice);
    }

    public CompletionStage<List<Album>> albumsByTitle(
            String title, @Nullable PageKey after, int count, BooleanSupplier maySlice) {
        return albumsByTitle.read(List.of(title), after, count, maySlice);
    }

    /** The album, or an empty list. */
    public CompletionStage<List<Album>> album(String title, int year) {
        return albumByTitleAndYear.list(AlbumRows::album, title, year);
    }

    public CompletionStage<List<Album>> albumsByGenre(
            String genre, @Nullable PageKey after, int count, BooleanSupplier maySlice) {
        return albumsByGenre.read(List.of(genre), after, count, maySlice);
    }

    public CompletionStage<List<TrackWithGenre>> tracksByTitle(
            String title, @Nullable PageKey after, int count, BooleanSupplier maySlice) {
        return tracksByTitle.read(List.of(title), after, count, maySlice);
    }

    public CompletionStage<List<TrackWithGenre>> tracksByAlbum(
            String title, int year, @Nullable PageKey after, int count, BooleanSupplier maySlice) {
        return tracksByAlbum.read(List.of(title, year), after, count, maySlice);
    }

    /** Whether any query by that name has a row, however many tombstones come first. */
    public CompletionStage<Boolean> hasRows(CatalogName name) {
        String text = name.name();
        return switch (name.type()) {
            case ALBUM -> any(albumsByTitle(text, null, 1, () -> true));
            case GENRE -> any(albumsByGenre(text, null, 1, () -> true));
            case TRACK -> any(tracksByTitle(text, null, 1, () -> true));
            case PERFORMER ->
                any(performer(text))
                        .thenCompose(listed ->
                                listed ? completedStage(true) : any(albumsByPerformer(text, null, 1, () -> true)));
        };
    }

    private static CompletionStage<Boolean> any(CompletionStage<? extends List<?>> rows) {
        return rows.thenApply(list -> !list.isEmpty());
    }

    private KeysetSelect<Album> albums(KeyspaceSession database, String partition, ClusteringColumn... order) {
        return new KeysetSelect<>(database, refused, ALBUMS + partition, AlbumRows::album, List.of(order));
    }

    private static Track track(Row row) {
        return new Track(text(row, 0), keyInt(row, 1), keyInt(row, 2), text(row, 3), optionalInt(row, 4));
    }
}
