package playlog.importer.parse;

import java.io.IOException;
import java.util.function.BiConsumer;
import playlog.importer.layout.Layout;
import playlog.importer.source.UnknownFileException;

/** A file's rows, as they stream past. */
public interface RowReader {
    /** Hands on each row, with the layout that the file turned out to have. */
    void forEach(BiConsumer<Layout, Row> action) throws IOException, UnknownFileException;

    /** The line being read, for messages. */
    long line();
}
