package playlog.api.catalog;

import static playlog.format.Field.GENRE;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;
import playlog.api.paging.PagedList.Kind;
import playlog.cassandra.catalog.CatalogReads;
import playlog.cassandra.catalog.TrackWithGenre;
import playlog.cassandra.select.PageKey;
import playlog.format.json.JsonEventWriter;
import playlog.model.Album;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** A track as Q6 and Q7 list it, with its album where the catalog has that. */
record TrackItem(TrackWithGenre row, @Nullable Album album) {
    static final Kind<TrackItem> KIND = new Kind<>(
            "tracks",
            (json, item) -> item.write(json),
            (last, _) -> PageKey.of(last.row().track()));

    /** A page holds one permit of its bulkhead, however many albums it has. */
    private static final int READS_AT_ONCE = 8;

    /** Reads each album once. Copying its performers to every track instead would tie their writes together. */
    static CompletionStage<List<TrackItem>> withAlbums(List<TrackWithGenre> rows, CatalogReads reads) {
        return Flux.fromIterable(rows)
                .map(row -> row.track().key().album())
                .distinct()
                .flatMap(key -> Mono.fromCompletionStage(reads.album(key.title(), key.year())), READS_AT_ONCE)
                .flatMapIterable(found -> found)
                .collectMap(Album::key)
                .map(albums -> rows.stream()
                        .map(row ->
                                new TrackItem(row, albums.get(row.track().key().album())))
                        .toList())
                .toFuture();
    }

    private void write(JsonGenerator json) throws IOException {
        JsonEventWriter writer = new JsonEventWriter(json);
        writer.item(row.track());
        if (row.genre() != null) {
            json.writeStringField(GENRE.key(), row.genre());
        }
        if (album != null) {
            writer.performersOf(album);
        }
    }
}
