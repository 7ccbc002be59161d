package playlog.importer;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.Locale;
import java.util.function.Supplier;
import org.apache.commons.io.input.BoundedInputStream;
import playlog.cli.StatusLine;
import playlog.cli.TerminalText;
import playlog.importer.source.InputFile;

/** The progress line of a long import. */
final class Progress implements AutoCloseable {
    private static final int ROWS_PER_UPDATE = 1024;
    private static final int NAME_CHARS = 45;

    private final StatusLine line;
    private Supplier<String> position = () -> "";
    private long rows;

    Progress(PrintWriter out, boolean isTerminal) {
        line = new StatusLine(out, isTerminal);
    }

    static Progress silent() {
        return new Progress(new PrintWriter(Writer.nullWriter()), false);
    }

    /** The source's bytes, counted as they are read. */
    InputStream watch(InputFile source) throws IOException {
        BoundedInputStream bytes =
                BoundedInputStream.builder().setInputStream(source.bytes()).get();
        // A line that wraps cannot be redrawn.
        String name = TerminalText.escape(
                source.name().substring(Math.max(0, source.name().length() - NAME_CHARS)));
        position = () -> source.size() == 0 ? name : 100 * bytes.getCount() / source.size() + "% of " + name;
        return bytes;
    }

    void rowRead() {
        if (++rows % ROWS_PER_UPDATE == 0) {
            line.show(() -> String.format(Locale.ROOT, "%,d rows, %s", rows, position.get()));
        }
    }

    @Override
    public void close() {
        line.clear();
    }
}
