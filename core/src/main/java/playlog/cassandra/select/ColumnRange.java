package playlog.cassandra.select;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Consecutive values of a clustering column. Values are of the types that the driver binds. */
public sealed interface ColumnRange permits NumberRange, TextRange {

    /** The CQL that restricts the column to a range, with markers for {@link #bounds}. */
    String restriction(String column);

    List<Object> bounds();

    boolean isEmpty();

    /** The value, if the range holds just one. */
    @Nullable
    Object onlyValue();

    ColumnRange above(Object value);

    ColumnRange below(Object value);

    /** From this range's start to the end of a higher one. */
    ColumnRange through(ColumnRange higher);

    /** Two or more ranges, in ascending order, that together are this one. It must hold more than one value. */
    List<ColumnRange> split();
}
