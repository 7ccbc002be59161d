package playlog.importer.parse;

import java.io.IOException;
import java.util.function.BiConsumer;
import playlog.importer.layout.Layout;
import playlog.importer.source.UnknownFileException;

/** Streams a file's rows. */
public interface RowReader {
    /** Passes each row to the action, with the file's detected layout. */
    void forEach(BiConsumer<Layout, Row> action) throws IOException, UnknownFileException;

    /** The line being read, for messages. */
    long line();
}
