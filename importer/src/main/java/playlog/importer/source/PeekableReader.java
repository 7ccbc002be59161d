package playlog.importer.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.SequenceInputStream;
import java.nio.charset.Charset;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/** A reader that exposes the start of the file for layout detection, and limits the size of a row. */
public final class PeekableReader extends Reader {
    public static final int MAX_ROW_CHARS = 1024 * 1024;

    private static final int HEAD_BYTES = 64 * 1024;

    /** What the parsers may have read ahead of the row they are in. */
    private static final int READ_AHEAD_CHARS = 16 * 1024;

    public static final class RowTooLongException extends IOException {
        private static final long serialVersionUID = 1;
    }

    private final String head;
    private final boolean isAllInHead;
    private final Reader reader;
    private long rowChars;
    private char last;

    public PeekableReader(InputStream file) throws IOException {
        BOMInputStream bytes = BOMInputStream.builder()
                .setInputStream(file)
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get();
        Charset charset = Charset.forName(requireNonNullElse(bytes.getBOMCharsetName(), UTF_8.name()));
        byte[] start = bytes.readNBytes(HEAD_BYTES);
        isAllInHead = start.length < HEAD_BYTES;
        head = new String(start, charset);
        reader = new InputStreamReader(
                new SequenceInputStream(new ByteArrayInputStream(start), bytes), charset.newDecoder());
    }

    public String head() {
        return head;
    }

    public boolean isAllInHead() {
        return isAllInHead;
    }

    public void rowEnded() {
        rowChars = 0;
    }

    /** Meaningful once all is read. */
    public boolean endsWithLineBreak() {
        return last == '\n' || last == '\r';
    }

    @Override
    public int read(char[] buffer, int offset, int length) throws IOException {
        if (rowChars > MAX_ROW_CHARS + READ_AHEAD_CHARS) {
            throw new RowTooLongException();
        }
        int count = reader.read(buffer, offset, length);
        if (count > 0) {
            rowChars += count;
            last = buffer[offset + count - 1];
        }
        return count;
    }

    /** Does nothing: the caller owns the stream. */
    @Override
    public void close() {}
}
