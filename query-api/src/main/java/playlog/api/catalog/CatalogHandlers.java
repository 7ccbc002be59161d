package playlog.api.catalog;

import static java.util.stream.Collectors.joining;
import static playlog.format.Field.ALBUM_TITLE;
import static playlog.format.Field.ALBUM_YEAR;
import static playlog.format.Field.GENRE;
import static playlog.format.Field.NAME;
import static playlog.format.Field.PERFORMER;
import static playlog.format.Field.TITLE;
import static playlog.format.Field.YEAR;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import playlog.api.http.Problem;
import playlog.api.http.QueryParameters;
import playlog.api.paging.PagedList;
import playlog.api.paging.PagedList.Kind;
import playlog.api.paging.PagedList.Source;
import playlog.api.routing.ApiRequest;
import playlog.api.routing.Route;
import playlog.cassandra.KeyspaceSession;
import playlog.cassandra.catalog.CatalogReads;
import playlog.format.Field;
import playlog.format.json.JsonEventWriter;
import playlog.model.Album;
import reactor.core.publisher.Mono;

/** Q1 to Q7, and search. The parameters given choose the query, and so the table. */
public final class CatalogHandlers {
    public static final List<Route<CatalogHandlers>> ROUTES = List.of(
            new Route<>("/v1/performers", List.of("name"), CatalogHandlers::performer),
            new Route<>(
                    "/v1/albums",
                    List.of("performer", "title", "year", "genre", "limit", "cursor"),
                    CatalogHandlers::albums),
            new Route<>(
                    "/v1/tracks",
                    List.of("title", "album_title", "album_year", "limit", "cursor"),
                    CatalogHandlers::tracks),
            new Route<>(
                    "/v1/search",
                    List.of("q", "limit", "cursor"),
                    (handlers, request) -> handlers.search.search(request)));

    private final CatalogReads reads;
    private final SearchHandler search;

    public CatalogHandlers(KeyspaceSession database) {
        reads = new CatalogReads(database);
        search = new SearchHandler(database);
    }

    private Mono<Void> performer(ApiRequest request) {
        String name = request.query().text(NAME);
        return request.responder()
                .item(
                        name,
                        () -> reads.performer(name),
                        (json, found) -> new JsonEventWriter(json).item(found),
                        "The catalog has no performer of that name.");
    }

    private Mono<Void> albums(ApiRequest request) {
        QueryParameters query = request.query();
        Field by = oneOf(query, PERFORMER, TITLE, GENRE);
        String text = query.text(by);
        Integer year = year(query, YEAR, TITLE);
        Source<Album> source = (after, count, maySlice) -> switch (by) {
            case PERFORMER -> reads.albumsByPerformer(text, after, count, maySlice);
            case GENRE -> reads.albumsByGenre(text, after, count, maySlice);
            default -> year == null ? reads.albumsByTitle(text, after, count, maySlice) : reads.album(text, year);
        };
        return request.responder().page(pagedList(Kind.ALBUMS, by, text, year, source), query);
    }

    private Mono<Void> tracks(ApiRequest request) {
        QueryParameters query = request.query();
        Field by = oneOf(query, TITLE, ALBUM_TITLE);
        String text = query.text(by);
        Integer year = year(query, ALBUM_YEAR, ALBUM_TITLE);
        if (by == ALBUM_TITLE && year == null) {
            throw Problem.invalid(ALBUM_YEAR.key(), "is required with album_title");
        }
        Source<TrackItem> source = (after, count, maySlice) -> (year == null
                        ? reads.tracksByTitle(text, after, count, maySlice)
                        : reads.tracksByAlbum(text, year, after, count, maySlice))
                .thenCompose(rows -> TrackItem.withAlbums(rows, reads));
        return request.responder().page(pagedList(TrackItem.KIND, by, text, year, source), query);
    }

    private static <T> PagedList<T> pagedList(
            Kind<T> kind, Field by, String text, @Nullable Integer year, Source<T> source) {
        return new PagedList<>(kind.key() + " " + by.key() + " " + year + " " + text, kind, source);
    }

    private static Field oneOf(QueryParameters query, Field... choices) {
        List<Field> given = Stream.of(choices).filter(query::has).toList();
        if (given.isEmpty()) {
            String names = Stream.of(choices).map(Field::key).collect(joining(", "));
            throw Problem.invalid(choices[0].key(), "one of " + names + " is required");
        }
        if (given.size() > 1) {
            throw Problem.invalid(
                    given.get(1).key(),
                    "cannot be combined with " + given.getFirst().key());
        }
        return given.getFirst();
    }

    private static @Nullable Integer year(QueryParameters query, Field year, Field title) {
        if (query.has(year) && !query.has(title)) {
            throw Problem.invalid(year.key(), "goes only with " + title.key());
        }
        return query.has(year) ? query.whole(year) : null;
    }
}
