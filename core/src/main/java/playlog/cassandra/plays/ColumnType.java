package playlog.cassandra.plays;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.data.ByteUtils;
import com.datastax.oss.driver.api.core.type.codec.TypeCodecs;
import com.google.common.primitives.Ints;
import com.google.common.primitives.Longs;
import java.time.Instant;
import java.util.function.Function;
import playlog.cassandra.select.PreparedSelect;
import playlog.model.Attributes;

/** A CQL type: how a value is sent, and how one that is not null is read from a row. */
record ColumnType<T>(Function<T, byte[]> encoder, Decoder<T> decoder) {
    static final ColumnType<Integer> INT = new ColumnType<>(Ints::toByteArray, PreparedSelect::keyInt);
    static final ColumnType<String> TEXT = new ColumnType<>(text -> text.getBytes(UTF_8), PreparedSelect::text);
    static final ColumnType<Instant> TIMESTAMP = new ColumnType<>(
            instant -> Longs.toByteArray(instant.toEpochMilli()),
            (row, column) -> requireNonNull(row.get(column, TypeCodecs.TIMESTAMP)));

    static final ColumnType<Attributes> JSON_TEXT = new ColumnType<>(
            Attributes::bytes,
            (row, column) -> new Attributes(ByteUtils.getArray(requireNonNull(row.getBytesUnsafe(column)))));

    interface Decoder<T> {
        T decode(Row row, int column);
    }
}
