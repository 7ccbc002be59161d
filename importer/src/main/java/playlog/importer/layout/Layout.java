package playlog.importer.layout;

import java.util.List;
import playlog.format.InvalidEventException;
import playlog.importer.parse.Row;

/** A file format: how to recognise it and map its rows to events. An instance serves one file. */
public interface Layout {
    /** What the report calls it. */
    String name();

    /** Whether a file with this row, or this header, has this layout. */
    boolean recognises(Row row);

    /** Copies the row's values into the builder. */
    void fill(Row row, EventBuilder builder) throws InvalidEventException, SkippedRowException;

    /** The columns that a header lacks to have this layout. Empty for layouts that nobody writes by hand. */
    default List<String> missingColumns(Row header) {
        return List.of();
    }

    /** Whether an album with several performers takes a row for each. */
    default boolean hasRowPerPerformer() {
        return false;
    }

    /** Consumes a CSV line if it is a comment, and returns whether it was. */
    default boolean readComment(List<String> cells) {
        return false;
    }
}
