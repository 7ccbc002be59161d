package playlog.cassandra.select;

import static java.util.concurrent.CompletableFuture.completedStage;

import com.datastax.oss.driver.api.core.cql.Row;
import com.google.common.collect.ImmutableList;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import playlog.cassandra.KeyspaceSession;

/**
 * Reads one partition in clustering order, from its start or after a page key, as a series of slices. A tuple
 * comparison cannot resume where columns sort in different directions, so this reads the rest of the innermost group,
 * then of the next, and so on. A slice that Cassandra refuses for its tombstones is split, down to any column, until
 * each part is read.
 */
public final class KeysetSelect<T> {
    /** The rows that have the given key up to the column at this depth, and a value in the range in that column. */
    private record Slice(PreparedSelect select, List<Object> key, int depth, ColumnRange range) {
        Slice with(ColumnRange other) {
            return new Slice(select, key, depth, other);
        }
    }

    private final RefusedReads refused;
    private final Function<Row, T> mapping;
    private final List<ClusteringColumn> columns;
    private final List<PreparedSelect> byDepth = new ArrayList<>();

    public KeysetSelect(
            KeyspaceSession database,
            RefusedReads refused,
            String cql,
            Function<Row, T> mapping,
            List<ClusteringColumn> columns) {
        this(database, refused, cql, "", mapping, columns);
    }

    /** The columns must state their directions under the given ORDER BY clause. */
    public KeysetSelect(
            KeyspaceSession database,
            RefusedReads refused,
            String cql,
            String orderBy,
            Function<Row, T> mapping,
            List<ClusteringColumn> columns) {
        this.refused = refused;
        this.mapping = mapping;
        this.columns = columns;
        StringBuilder group = new StringBuilder(cql);
        for (ClusteringColumn column : columns) {
            byDepth.add(new PreparedSelect(
                    database, group + " AND " + column.all().restriction(column.name()) + orderBy + " LIMIT ?"));
            group.append(" AND ").append(column.name()).append(" = ?");
        }
    }

    public CompletionStage<List<T>> read(
            List<Object> partition, @Nullable PageKey after, int count, BooleanSupplier maySlice) {
        return read(partition, columns.getFirst().all(), after, count, maySlice);
    }

    /** Reads only within a range of the first column. A page key must not lie beyond that range's end. */
    public CompletionStage<List<T>> read(
            List<Object> partition, ColumnRange within, @Nullable PageKey after, int count, BooleanSupplier maySlice) {
        Scan scan = new Scan(count, maySlice);
        if (after == null) {
            scan.push(slice(partition, 0, within));
            return scan.next();
        }
        List<Object> key = partition;
        for (int depth = 0; depth < columns.size(); depth++) {
            ClusteringColumn column = columns.get(depth);
            scan.push(slice(key, depth, column.after(after, depth == 0 ? within : column.all())));
            key = append(key, column.value().apply(after.key()));
        }
        return scan.next();
    }

    private Slice slice(List<Object> key, int depth, ColumnRange range) {
        return new Slice(byDepth.get(depth), key, depth, range);
    }

    private static List<Object> append(List<Object> key, Object value) {
        return ImmutableList.builder().addAll(key).add(value).build();
    }

    /** The state of one read, whose slices are read one after another. */
    private final class Scan {
        private final int count;
        private final BooleanSupplier maySlice;
        private final List<T> found = new ArrayList<>();

        /** A stack of runs of consecutive slices, with the next slice first in the top one. */
        private final Deque<List<Slice>> pending = new ArrayDeque<>();

        Scan(int count, BooleanSupplier maySlice) {
            this.count = count;
            this.maySlice = maySlice;
        }

        void push(Slice slice) {
            if (!slice.range().isEmpty()) {
                pending.push(List.of(slice));
            }
        }

        CompletionStage<List<T>> next() {
            if (found.size() == count || pending.isEmpty()) {
                return completedStage(found);
            }
            List<Slice> run = pending.pop();
            Slice slice = run.getFirst();
            List<Slice> rest = run.subList(1, run.size());
            return refused.attempt(
                            slice,
                            () -> select(slice).thenAccept(rows -> {
                                found.addAll(rows);
                                pushEach(rest);
                            }),
                            maySlice,
                            () -> {
                                // The tombstones are likely all in this part, so the rest is tried in one read.
                                pushJoined(rest);
                                pushParts(slice);
                                return completedStage(null);
                            })
                    .thenCompose(_ -> next());
        }

        private CompletionStage<List<T>> select(Slice slice) {
            List<Object> values = new ArrayList<>(slice.key());
            values.addAll(slice.range().bounds());
            values.add(count - found.size());
            return slice.select().list(mapping, values.toArray());
        }

        private void pushParts(Slice slice) {
            Object value = slice.range().onlyValue();
            if (value != null) {
                int depth = slice.depth() + 1;
                if (depth == columns.size()) {
                    throw new TooManyTombstonesException();
                }
                pushParts(slice(
                        append(slice.key(), value), depth, columns.get(depth).all()));
                return;
            }
            List<Slice> parts = columns.get(slice.depth()).split(slice.range()).stream()
                    .map(slice::with)
                    .toList();
            int clear = (int)
                    parts.stream().takeWhile(part -> !refused.contains(part)).count();
            if (clear == parts.size()) {
                pushEach(parts);
            } else {
                // An earlier read found the part with the tombstones, so those before it need no search.
                pushEach(parts.subList(clear, parts.size()));
                pushJoined(parts.subList(0, clear));
            }
        }

        private void pushEach(List<Slice> run) {
            if (!run.isEmpty()) {
                pending.push(run);
            }
        }

        private void pushJoined(List<Slice> run) {
            if (!run.isEmpty()) {
                Slice first = run.getFirst();
                push(first.with(columns.get(first.depth())
                        .join(run.stream().map(Slice::range).toList())));
            }
        }
    }
}
