package playlog.cassandra.select;

import com.google.common.collect.Lists;
import java.util.List;
import java.util.function.Function;
import playlog.model.PlayKey;

/** A clustering column: its direction, all the values it can hold, and its value in a {@link PageKey}. */
public record ClusteringColumn(String name, boolean descends, ColumnRange all, Function<PlayKey, Object> value) {

    public static ClusteringColumn ascending(String name, ColumnRange all, Function<PlayKey, Object> value) {
        return new ClusteringColumn(name, false, all, value);
    }

    public static ClusteringColumn descending(String name, ColumnRange all, Function<PlayKey, Object> value) {
        return new ClusteringColumn(name, true, all, value);
    }

    /** What comes after the page key's value in the range. */
    ColumnRange after(PageKey pageKey, ColumnRange range) {
        return descends ? range.below(value.apply(pageKey.key())) : range.above(value.apply(pageKey.key()));
    }

    /** The range's parts in the order of the rows. */
    List<ColumnRange> split(ColumnRange range) {
        return descends ? Lists.reverse(range.split()) : range.split();
    }

    /** The one range that consecutive parts, in the order of the rows, make up. */
    ColumnRange join(List<ColumnRange> parts) {
        List<ColumnRange> ascending = descends ? Lists.reverse(parts) : parts;
        return ascending.getFirst().through(ascending.get(parts.size() - 1));
    }
}
