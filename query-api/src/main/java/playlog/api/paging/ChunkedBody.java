package playlog.api.paging;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.ByteArrayBuilder;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import playlog.api.http.QueryParameters;
import playlog.cassandra.select.PageKey;
import playlog.format.json.JsonEventWriter;

/**
 * The body of a page or an export, made one piece for each read. An ordinary page is a single piece. Rows that do not
 * fit a piece are dropped and read again later, so a slow client holds one piece and no more, whatever it asked for.
 */
public final class ChunkedBody<T> {
    /** Room for 1,000 plays with texts of ordinary length. */
    public static final int CHUNK_BYTES = 256 * 1024;

    private static final String LINE_END = "}\n";

    private final PagedList<T> list;
    private final boolean export;
    private @Nullable PageKey after;
    private long remaining;
    private int rowsPerChunk = QueryParameters.MAX_LIMIT;
    private boolean started;
    private boolean finished;

    private ChunkedBody(PagedList<T> list, boolean export, @Nullable PageKey after, long remaining) {
        this.list = list;
        this.export = export;
        this.after = after;
        this.remaining = remaining;
    }

    /** A JSON object with up to {@code limit} items and the cursor to those after them. */
    public static <T> ChunkedBody<T> page(PagedList<T> list, @Nullable PageKey after, int limit) {
        return new ChunkedBody<>(list, false, after, limit);
    }

    /** Every item, one a line. */
    public static <T> ChunkedBody<T> export(PagedList<T> list, @Nullable PageKey after) {
        return new ChunkedBody<>(list, true, after, Long.MAX_VALUE);
    }

    public String listName() {
        return list.name();
    }

    public boolean isFinished() {
        return finished;
    }

    /** The most items that the next piece can hold. */
    public int rows() {
        return (int) Math.min(remaining, rowsPerChunk);
    }

    public CompletionStage<ByteBuf> next(BooleanSupplier maySlice) {
        // The extra row tells whether the list goes on.
        return list.source().read(after, rows() + 1, maySlice).thenApply(this::chunk);
    }

    private ByteBuf chunk(List<T> items) {
        ByteArrayBuilder bytes = new ByteArrayBuilder(Math.min(256 * (items.size() + 1), CHUNK_BYTES));
        try (JsonGenerator json = JsonEventWriter.JSON.createGenerator(bytes).setRootValueSeparator(null)) {
            json.writeRaw(opening());
            int written = 0;
            int most = Math.min(items.size(), rows());
            while (written < most && bytes.size() + json.getOutputBuffered() < CHUNK_BYTES) {
                write(json, items.get(written), started || written > 0);
                written++;
            }
            advance(items, written);
            if (finished && !export) {
                json.writeRaw(closing());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        ByteBuf chunk = Unpooled.wrappedBuffer(bytes.toByteArray());
        // Until the last piece an export stops inside a line, so a read that fails leaves broken JSON.
        return export && !finished ? chunk.writerIndex(chunk.writerIndex() - LINE_END.length()) : chunk;
    }

    private String opening() {
        if (export) {
            return started ? LINE_END : "";
        }
        return started ? "" : "{\"" + list.kind().key() + "\":[";
    }

    private void write(JsonGenerator json, T item, boolean follows) throws IOException {
        if (follows && !export) {
            json.writeRaw(',');
        }
        json.writeStartObject();
        list.kind().writer().write(json, item);
        json.writeEndObject();
        if (export) {
            json.writeRaw('\n');
        }
    }

    private void advance(List<T> items, int written) {
        boolean more = written < items.size();
        after = more ? list.kind().between().apply(items.get(written - 1), items.get(written)) : null;
        rowsPerChunk = written < rows() ? written : Math.min(written + written / 8 + 1, QueryParameters.MAX_LIMIT);
        remaining -= written;
        started = true;
        finished = !more || remaining == 0;
    }

    private String closing() {
        return after == null ? "]}" : "],\"next_cursor\":\"" + Cursor.encode(list.name(), after) + "\"}";
    }
}
