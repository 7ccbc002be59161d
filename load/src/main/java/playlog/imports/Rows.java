package playlog.imports;

import java.io.IOException;
import java.util.function.BiConsumer;

/** A file's rows, as they stream past. */
interface Rows {
    /** Hands on each row, with the layout that the file turned out to have. */
    void forEach(BiConsumer<Layout, Row> action) throws IOException, UnknownFileException;

    /** The line being read, for messages. */
    long line();
}
