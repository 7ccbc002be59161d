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
 * A list as a response body, with one chunk for each read. An ordinary page is a single chunk. Rows that do not fit a
 * chunk are dropped and read again later, so a slow client holds at most one chunk, whatever it asked for.
 */
public abstract sealed class ChunkedBody<T> permits PageBody, NdjsonBody {
    /** Enough for 1,000 plays with texts of ordinary length. */
    public static final int CHUNK_BYTES = 256 * 1024;

    final PagedList<T> list;
    private @Nullable PageKey after;
    private long remaining;
    private int rowsPerChunk = QueryParameters.MAX_LIMIT;
    private boolean started;
    private boolean finished;

    ChunkedBody(PagedList<T> list, @Nullable PageKey after, long limit) {
        this.list = list;
        this.after = after;
        remaining = limit;
    }

    /** The text that a chunk starts with. */
    abstract String prefix(boolean firstChunk);

    abstract void writeItem(JsonGenerator json, T item, boolean firstItem) throws IOException;

    /** The text that the last chunk ends with. {@code next} is null at the end of the list. */
    abstract String suffix(@Nullable PageKey next);

    /** How many bytes to cut off the end of every chunk but the last, for the next one's prefix to restore. */
    abstract int withheldBytes();

    public boolean isFinished() {
        return finished;
    }

    /** The most items that the next chunk can hold. */
    int rows() {
        return (int) Math.min(remaining, rowsPerChunk);
    }

    public CompletionStage<ByteBuf> next(BooleanSupplier maySlice) {
        // The extra row tells whether the list goes on.
        return list.source().read(after, rows() + 1, maySlice).thenApply(this::chunk);
    }

    private ByteBuf chunk(List<T> items) {
        ByteArrayBuilder bytes = new ByteArrayBuilder(Math.min(256 * (items.size() + 1), CHUNK_BYTES));
        try (JsonGenerator json = JsonEventWriter.JSON.createGenerator(bytes).setRootValueSeparator(null)) {
            json.writeRaw(prefix(!started));
            int written = 0;
            int most = Math.min(items.size(), rows());
            while (written < most && bytes.size() + json.getOutputBuffered() < CHUNK_BYTES) {
                writeItem(json, items.get(written), !started && written == 0);
                written++;
            }
            advance(items, written);
            if (finished) {
                json.writeRaw(suffix(after));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        ByteBuf chunk = Unpooled.wrappedBuffer(bytes.toByteArray());
        return finished ? chunk : chunk.writerIndex(chunk.writerIndex() - withheldBytes());
    }

    final void writeObject(JsonGenerator json, T item) throws IOException {
        json.writeStartObject();
        list.kind().writer().write(json, item);
        json.writeEndObject();
    }

    private void advance(List<T> items, int written) {
        boolean more = written < items.size();
        after = more ? list.kind().between().apply(items.get(written - 1), items.get(written)) : null;
        rowsPerChunk = written < rows() ? written : Math.min(written + written / 8 + 1, QueryParameters.MAX_LIMIT);
        remaining -= written;
        started = true;
        finished = !more || remaining == 0;
    }
}
