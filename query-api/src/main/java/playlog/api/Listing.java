package playlog.api;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import playlog.event.Album;
import playlog.event.EventWriter;
import playlog.event.Field;
import playlog.event.Play;
import playlog.store.ListedTrack;
import playlog.store.Position;

/**
 * One list that a client can page through.
 *
 * @param name tells this list's cursors from those of any other
 */
record Listing<T>(String name, Kind<T> kind, Source<T> source) {

    interface Source<T> {
        /**
         * The first {@code count} items after the position, or all of them if there are fewer.
         *
         * @param maySlice whether to go on in slices where there are too many tombstones, which is slow, or to fail
         */
        CompletionStage<List<T>> read(@Nullable Position after, int count, BooleanSupplier maySlice);
    }

    interface ItemWriter<T> {
        void write(JsonGenerator json, T item) throws IOException;
    }

    /**
     * What lists of one type of item share.
     *
     * @param key the name of the array in a page
     * @param between a position at or after the first item and before the second
     */
    record Kind<T>(String key, ItemWriter<T> writer, BiFunction<T, T, Position> between) {
        static final Kind<Play> PLAYS =
                new Kind<>("plays", (json, play) -> new EventWriter(json).item(play), Kind::betweenPlays);
        static final Kind<Play> PLAY_EVENTS =
                new Kind<>("plays", (json, play) -> new EventWriter(json).event(play), Kind::betweenPlays);
        static final Kind<Album> ALBUMS = new Kind<>(
                "albums", (json, album) -> new EventWriter(json).item(album), (last, next) -> Position.of(last));
        static final Kind<ListedTrack> TRACKS =
                new Kind<>("tracks", Kind::writeTrack, (last, next) -> Position.of(last.track()));

        /** Outside a tie the time is enough, which keeps cursors short and titles out of URLs. */
        private static Position betweenPlays(Play last, Play next) {
            return last.timestamp().equals(next.timestamp()) ? Position.of(last) : Position.before(last.timestamp());
        }

        private static void writeTrack(JsonGenerator json, ListedTrack listed) throws IOException {
            new EventWriter(json).item(listed.track());
            if (listed.genre() != null) {
                json.writeStringField(Field.GENRE.key(), listed.genre());
            }
        }
    }
}
