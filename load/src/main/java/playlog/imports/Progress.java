package playlog.imports;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.Writer;
import java.time.Duration;
import java.util.Locale;
import java.util.function.Supplier;
import org.apache.commons.io.input.BoundedInputStream;

/** Shows how far a long import is: in place on a terminal, and as a line now and then in a log. */
final class Progress implements AutoCloseable {
    private static final String CLEAR_LINE = "\r\033[K";
    private static final int ROWS_BETWEEN_LOOKS = 1024;
    private static final int NAME_CHARS = 45;

    private final PrintWriter out;
    private final boolean isTerminal;
    private final long intervalNanos;
    private Supplier<String> position = () -> "";
    private long shownAt = System.nanoTime();
    private long rows;

    Progress(PrintWriter out, boolean isTerminal) {
        this.out = out;
        this.isTerminal = isTerminal;
        intervalNanos = Duration.ofMillis(isTerminal ? 200 : 3000).toNanos();
    }

    static Progress unseen() {
        return new Progress(new PrintWriter(Writer.nullWriter()), false);
    }

    /** The source's bytes, counted as they are read. */
    InputStream watch(Source source) throws IOException {
        BoundedInputStream bytes =
                BoundedInputStream.builder().setInputStream(source.bytes()).get();
        // A line that wraps cannot be redrawn.
        String name =
                Terminal.safe(source.name().substring(Math.max(0, source.name().length() - NAME_CHARS)));
        position = () -> source.size() == 0 ? name : 100 * bytes.getCount() / source.size() + "% of " + name;
        return bytes;
    }

    void rowRead() {
        if (++rows % ROWS_BETWEEN_LOOKS == 0 && System.nanoTime() - shownAt > intervalNanos) {
            shownAt = System.nanoTime();
            String line = String.format(Locale.ROOT, "%,d rows, %s", rows, position.get());
            out.print(isTerminal ? CLEAR_LINE + line : line + "\n");
            out.flush();
        }
    }

    @Override
    public void close() {
        if (isTerminal) {
            out.print(CLEAR_LINE);
            out.flush();
        }
    }
}
