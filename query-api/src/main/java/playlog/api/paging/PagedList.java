package playlog.api.paging;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import playlog.cassandra.plays.PlayOrder;
import playlog.cassandra.select.PageKey;
import playlog.format.json.JsonEventWriter;
import playlog.model.Album;
import playlog.model.Play;
import playlog.model.UserId;

/**
 * One list that a client can page through.
 *
 * @param name what is read: the key in bulkheads
 * @param reversed whether the source reads against the table's order
 * @param filter the source's items that belong to the list, or null for all
 */
public record PagedList<T>(
        String name,
        Kind<T> kind,
        Source<T> source,
        boolean reversed,
        @Nullable Predicate<T> filter) {
    public PagedList(String name, Kind<T> kind, Source<T> source) {
        this(name, kind, source, false, null);
    }

    /** Tells this list's cursors from those of any other. */
    String cursorScope() {
        return reversed ? name + " reversed" : name;
    }

    public interface Source<T> {
        /**
         * The first {@code count} items after the page key, or all of them if there are fewer.
         *
         * @param maySlice whether to go on in slices where there are too many tombstones, which is slow, or to fail
         */
        CompletionStage<List<T>> read(@Nullable PageKey after, int count, BooleanSupplier maySlice);
    }

    public interface ItemWriter<T> {
        void write(JsonGenerator json, T item) throws IOException;
    }

    /**
     * What lists of one type of item share.
     *
     * @param key the name of the array in a page
     * @param between a page key at or after the first item and before the second
     */
    public record Kind<T>(String key, ItemWriter<T> writer, BiFunction<T, T, PageKey> between) {

        public static final Kind<Album> ALBUMS = new Kind<>(
                "albums", (json, album) -> new JsonEventWriter(json).item(album), (last, _) -> PageKey.of(last));

        public static Kind<Play> plays(PlayOrder order) {
            return new Kind<>("plays", (json, play) -> new JsonEventWriter(json).item(play), order::between);
        }

        /** Plays as they would be published. The tables have only the user's key, so the id comes from the request. */
        public static Kind<Play> playEventsOf(UserId user, PlayOrder order) {
            return new Kind<>(
                    "plays", (json, play) -> new JsonEventWriter(json).event(play.withUser(user)), order::between);
        }
    }
}
