package playlog.imports;

import playlog.event.InvalidEventException;

/** One way in which a service or a person lays out rows. */
interface Layout {
    /** What the report calls it. */
    String name();

    /** Whether a file with this row, or this header, has this layout. */
    boolean recognises(Row row);

    /** Copies the row's values into the draft. */
    void fill(Row row, Draft draft) throws InvalidEventException, LeftOutException;
}
