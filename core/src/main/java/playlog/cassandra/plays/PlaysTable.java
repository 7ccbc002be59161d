package playlog.cassandra.plays;

import static playlog.cassandra.plays.ColumnType.INT;
import static playlog.cassandra.plays.ColumnType.TEXT;
import static playlog.cassandra.plays.ColumnType.TIMESTAMP;
import static playlog.cassandra.select.NumberRange.INTS;

import com.datastax.oss.driver.api.core.cql.Row;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import playlog.cassandra.select.ClusteringColumn;
import playlog.cassandra.select.ColumnRange;
import playlog.cassandra.select.NumberRange;
import playlog.cassandra.select.TextRange;
import playlog.model.Play;
import playlog.model.PlayKey;

/** The columns of {@code tracks_by_user} after its partition key. Statements, encoding and reading follow these lists. */
final class PlaysTable {

    private static final KeyColumn<Instant> BEGAN =
            new KeyColumn<>(0, "timestamp", TIMESTAMP, NumberRange.of(Play.EARLIEST, Play.END), PlayKey::timestamp);
    private static final KeyColumn<String> ALBUM_TITLE =
            new KeyColumn<>(1, "album_title", TEXT, TextRange.ALL, PlayKey::albumTitle);
    private static final KeyColumn<Integer> ALBUM_YEAR =
            new KeyColumn<>(2, "album_year", INT, INTS, PlayKey::albumYear);
    private static final KeyColumn<Integer> NUMBER = new KeyColumn<>(3, "number", INT, INTS, PlayKey::number);
    private static final KeyColumn<String> TITLE = new KeyColumn<>(4, "title", TEXT, TextRange.ALL, PlayKey::title);
    private static final KeyColumn<String> PERFORMER =
            new KeyColumn<>(5, "performer", TEXT, TextRange.ALL, PlayKey::performer);

    /** In clustering order. All descend. */
    static final List<KeyColumn<?>> KEY = List.of(BEGAN, ALBUM_TITLE, ALBUM_YEAR, NUMBER, TITLE, PERFORMER);

    static final List<OptionalColumn<?>> OPTIONAL = List.of(
            new OptionalColumn<>("length", INT, Play::length, Play::withLength),
            new OptionalColumn<>("played_ms", INT, Play::playedMs, Play::withPlayedMs),
            new OptionalColumn<>("track_id", TEXT, Play::trackId, Play::withTrackId),
            new OptionalColumn<>("attributes", ColumnType.JSON_TEXT, Play::attributes, Play::withAttributes));

    static final List<String> KEY_NAMES = KEY.stream().map(KeyColumn::name).toList();

    /** The key, then the optional columns. */
    static final List<String> NAMES = Stream.concat(
                    KEY_NAMES.stream(), OPTIONAL.stream().map(OptionalColumn::name))
            .toList();

    /** Without the track id and the attributes. */
    static final List<String> NAMES_TO_COUNT = NAMES.subList(0, NAMES.indexOf("track_id"));

    /** A clustering column. Its position is its index in {@link #KEY}. */
    record KeyColumn<T>(int position, String name, ColumnType<T> type, ColumnRange range, Function<PlayKey, T> value) {
        byte[] encode(PlayKey key) {
            return type.encoder().apply(value.apply(key));
        }

        ClusteringColumn clustering(boolean descends) {
            return new ClusteringColumn(name, descends, range, value::apply);
        }

        private T read(Row row) {
            return type.decoder().decode(row, position);
        }
    }

    record OptionalColumn<T>(
            String name, ColumnType<T> type, Function<Play, @Nullable T> value, BiFunction<Play, T, Play> with) {
        byte @Nullable [] encode(Play play) {
            T known = value.apply(play);
            return known == null ? null : type.encoder().apply(known);
        }

        private Play addTo(Play play, Row row, int column) {
            return row.isNull(column) ? play : with.apply(play, type.decoder().decode(row, column));
        }
    }

    private PlaysTable() {}

    /** The row must hold {@link #NAMES}, or a prefix that covers the key. */
    static Play play(UUID userId, Row row) {
        Play play = new Play(
                userId,
                new PlayKey(
                        BEGAN.read(row),
                        TITLE.read(row),
                        PERFORMER.read(row),
                        ALBUM_TITLE.read(row),
                        ALBUM_YEAR.read(row),
                        NUMBER.read(row)));
        for (int i = 0; i < row.size() - KEY.size(); i++) {
            play = OPTIONAL.get(i).addTo(play, row, KEY.size() + i);
        }
        return play;
    }

    /** A bind marker for each column. */
    static String markers(List<String> columns) {
        return String.join(", ", Collections.nCopies(columns.size(), "?"));
    }
}
