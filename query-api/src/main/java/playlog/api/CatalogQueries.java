package playlog.api;

import static java.util.stream.Collectors.joining;
import static playlog.event.Field.ALBUM_TITLE;
import static playlog.event.Field.ALBUM_YEAR;
import static playlog.event.Field.GENRE;
import static playlog.event.Field.NAME;
import static playlog.event.Field.PERFORMER;
import static playlog.event.Field.TITLE;
import static playlog.event.Field.YEAR;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import playlog.api.Listing.Kind;
import playlog.api.Listing.Source;
import playlog.event.Album;
import playlog.event.EventWriter;
import playlog.event.Field;
import playlog.store.CatalogReads;
import playlog.store.Database;
import playlog.store.ListedTrack;
import reactor.core.publisher.Mono;

/** Q1 to Q7. The parameters given choose the query, and so the table. */
final class CatalogQueries {
    private final CatalogReads reads;

    CatalogQueries(Database database) {
        reads = new CatalogReads(database);
    }

    Mono<Void> performer(Query query, Reply reply) {
        String name = query.text(NAME);
        return reply.item(
                name,
                () -> reads.performer(name),
                (json, found) -> new EventWriter(json).item(found),
                "The catalog has no performer of that name.");
    }

    Mono<Void> albums(Query query, Reply reply) {
        Field by = oneOf(query, PERFORMER, TITLE, GENRE);
        String text = query.text(by);
        Integer year = year(query, YEAR, TITLE);
        Source<Album> source = (after, count, maySlice) -> switch (by) {
            case PERFORMER -> reads.albumsByPerformer(text, after, count, maySlice);
            case GENRE -> reads.albumsByGenre(text, after, count, maySlice);
            default -> year == null ? reads.albumsByTitle(text, after, count, maySlice) : reads.album(text, year);
        };
        return reply.page(listing(Kind.ALBUMS, by, text, year, source), query);
    }

    Mono<Void> tracks(Query query, Reply reply) {
        Field by = oneOf(query, TITLE, ALBUM_TITLE);
        String text = query.text(by);
        Integer year = year(query, ALBUM_YEAR, ALBUM_TITLE);
        if (by == ALBUM_TITLE && year == null) {
            throw Problem.invalid(ALBUM_YEAR.key(), "is required with album_title");
        }
        Source<ListedTrack> source = (after, count, maySlice) -> year == null
                ? reads.tracksByTitle(text, after, count, maySlice)
                : reads.tracksByAlbum(text, year, after, count, maySlice);
        return reply.page(listing(Kind.TRACKS, by, text, year, source), query);
    }

    private static <T> Listing<T> listing(
            Kind<T> kind, Field by, String text, @Nullable Integer year, Source<T> source) {
        return new Listing<>(kind.key() + " " + by.key() + " " + year + " " + text, kind, source);
    }

    private static Field oneOf(Query query, Field... choices) {
        List<Field> given = Stream.of(choices).filter(query::has).toList();
        if (given.isEmpty()) {
            String names = Stream.of(choices).map(Field::key).collect(joining(", "));
            throw Problem.invalid(choices[0].key(), "one of " + names + " is required");
        }
        if (given.size() > 1) {
            throw Problem.invalid(
                    given.get(1).key(),
                    "cannot be combined with " + given.get(0).key());
        }
        return given.get(0);
    }

    private static @Nullable Integer year(Query query, Field year, Field title) {
        if (query.has(year) && !query.has(title)) {
            throw Problem.invalid(year.key(), "goes only with " + title.key());
        }
        return query.has(year) ? query.whole(year) : null;
    }
}
