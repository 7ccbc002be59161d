package playlog.store;

import static java.util.concurrent.CompletableFuture.completedStage;

import com.datastax.oss.driver.api.core.cql.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads one partition in its own order, from its start or after a position. A tuple comparison cannot resume where
 * columns sort in different directions, so this reads the rest of the innermost group, then of the next, and so on.
 */
final class ResumableSelect<T> {
    /** A clustering column, the operator that selects its later values, and its value in a position. */
    record Column(String name, String later, Function<Position, Object> value) {}

    private final Function<Row, @Nullable T> mapping;
    private final List<Column> columns;
    private final Select fromStart;
    private final List<Select> laterInColumn = new ArrayList<>();

    ResumableSelect(Database database, String cql, Function<Row, @Nullable T> mapping, Column... columns) {
        this.mapping = mapping;
        this.columns = List.of(columns);
        fromStart = new Select(database, cql + " LIMIT ?");
        StringBuilder group = new StringBuilder(cql);
        for (Column column : columns) {
            group.append(" AND ").append(column.name());
            laterInColumn.add(new Select(database, group + " " + column.later() + " ? LIMIT ?"));
            group.append(" = ?");
        }
    }

    CompletionStage<List<T>> read(List<Object> partition, @Nullable Position after, int count) {
        return after == null
                ? fromStart.list(mapping, values(partition, Stream.empty(), count))
                : resume(partition, after, count, columns.size() - 1);
    }

    private CompletionStage<List<T>> resume(List<Object> partition, Position after, int count, int depth) {
        if (count == 0 || depth < 0) {
            return completedStage(List.of());
        }
        Stream<Object> key =
                columns.stream().limit(depth + 1L).map(column -> column.value().apply(after));
        return laterInColumn
                .get(depth)
                .list(mapping, values(partition, key, count))
                .thenCompose(near -> resume(partition, after, count - near.size(), depth - 1)
                        .thenApply(far ->
                                Stream.concat(near.stream(), far.stream()).toList()));
    }

    private static Object[] values(List<Object> partition, Stream<Object> key, int count) {
        return Stream.concat(Stream.concat(partition.stream(), key), Stream.of(count))
                .toArray();
    }
}
