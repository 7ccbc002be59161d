package playlog.cassandra.select;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import com.datastax.oss.driver.api.core.data.ByteUtils;
import com.datastax.oss.driver.api.core.type.codec.TypeCodecs;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import playlog.cassandra.KeyspaceSession;

/** A prepared read whose rows all come in one page. */
public final class PreparedSelect {
    private final CqlSession session;
    private final PreparedStatement statement;

    public PreparedSelect(KeyspaceSession database, String cql) {
        session = database.session();
        // The statement's LIMIT bounds the response. A configured page size must not cut it shorter.
        statement = session.prepare(
                SimpleStatement.newInstance(database.qualify(cql)).setPageSize(Integer.MAX_VALUE));
    }

    public <T> CompletionStage<List<T>> list(Function<Row, T> mapping, Object... values) {
        return session.executeAsync(statement.bind(values)).thenApply(result -> {
            List<T> items = new ArrayList<>(result.remaining());
            for (Row row : result.currentPage()) {
                items.add(mapping.apply(row));
            }
            return items;
        });
    }

    /** Cassandra has checked the bytes, so this skips the codec's slower, strict decoder. */
    public static String text(Row row, int column) {
        ByteBuffer bytes = row.getBytesUnsafe(column);
        return bytes == null ? "" : new String(ByteUtils.getArray(bytes), UTF_8);
    }

    // Naming the codec spares a look-up for every cell.

    public static @Nullable Integer optionalInt(Row row, int column) {
        return row.get(column, TypeCodecs.INT);
    }

    public static int keyInt(Row row, int column) {
        return TypeCodecs.INT.decodePrimitive(row.getBytesUnsafe(column), row.protocolVersion());
    }
}
